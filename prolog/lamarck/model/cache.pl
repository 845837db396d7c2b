:- module(lamarck_cache,
          [ cached_model/6              % +Module, +Job, :Instances, +Deadline, -Model, -Origin
          ]).
:- use_module('../runtime/core', []).
:- use_module(changes, [undo_changes/1]).
:- use_module(grounder).
:- use_module(inputs, [matching/3]).
:- use_module(stamps).
:- autoload(library(debug), [debug/3]).
:- use_module(library(lists), [member/2]).

/** <module> Keeping models until the program changes

The cache is a user of each model in it, and holds one for each module and job. A model is good while
its stamps hold (stamps.pl). One that read something that has no stamp is not kept.
*/

:- meta_predicate cached_model(+, +, 1, +, -, -).

%!  cached(?Module:atom, ?Key:atom, ?Model) is nondet.
%!  quick(?Model, ?QuickStamps) is nondet.
%!  stamps(?Model, ?Stamps) is nondet.
%!  origin(?Model, ?Origin, ?Instances:list(pair)) is nondet.
%!  size(?Model, ?Atoms:integer) is nondet.
%!  temporary(?Module:atom) is nondet.
%
%   A model lives in native memory, so none of this goes into a saved state.

:- dynamic cached/3, quick/2, stamps/2, origin/3, size/2, temporary/1.
:- volatile cached/3, quick/2, stamps/2, origin/3, size/2, temporary/1.

%!  query_room(-Models:integer, -Atoms:integer) is det.
%
%   What is kept of a module's earlier queries. The oldest go first.

query_room(100, 1000000).

%!  cached_model(+Module:atom, +Job, :Instances, +Deadline:float, -Model, -Origin) is det.
%
%   The caller becomes a user of Model. call(Instances, List) gives what open calls may range over,
%   and is not called for a cached model that has none. Origin is origin(Open, Discoveries,
%   Declarations), as ground_model/5 gives them.

cached_model(Module, Job, Instances, Deadline, Model, Origin) :-
    job_key(Job, Key),
    (   stamps_can_be_trusted
    ->  (   cached(Module, Key, Model),
            unchanged(Model),
            origin(Model, Origin, Used),
            same_instances(Origin, Instances, Used),
            lamarck_core:model_acquire(Model)
        ->  true
        ;   forget_changed(Module),
            ground_job(Module, Job, Instances, Deadline, List, Model, Stamps, Origin),
            atomically(remember(Module, Key, List, Model, Stamps, Origin))
        )
    ;   ground_job(Module, Job, Instances, Deadline, _, Model, _, Origin)
    ).

%!  ground_job(+Module:atom, +Job, :Instances, +Deadline:float, -List:list(pair), -Model, -Stamps,
%!             -Origin) is det.
%
%   A query is often much smaller than its instances, so it is first tried without them.

ground_job(Module, Job, Instances, Deadline, List, Model, Stamps, origin(Open, Discoveries, Declarations)) :-
    (   Job = job(query(_), _, _, _),
        ground_model(Module, Job, [], Deadline, Grounded),
        (   get_dict(open, Grounded, none)
        ->  true
        ;   get_dict(model, Grounded, Partial),
            lamarck_core:model_release(Partial),
            get_dict(changes, Grounded, Changes),
            undo_changes(Changes),
            fail
        )
    ->  List = []
    ;   call(Instances, List),
        ground_model(Module, Job, List, Deadline, Grounded)
    ),
    grounded{model: Model, stamps: Stamps, open: Open, discoveries: Discoveries,
             declarations: Declarations} :< Grounded.

%!  job_key(+Job, -Key:atom) is det.

job_key(Job, Key) :-
    (   Job = job(constraints([]), meaning(ReviseTo, none), [], [])
    ->  Key = ReviseTo
    ;   variant_sha1(Job, Key)
    ).

%!  atomically(+Goal) is det.

atomically(Goal) :-
    with_mutex(lamarck_cache, sig_atomic(Goal)).

%!  same_instances(+Origin, :Instances, +Used:list(pair)) is semidet.

same_instances(origin(Open, _, _), Instances, Used) :-
    (   Open == none
    ->  true
    ;   call(Instances, List),
        matching(Open, List, Used)
    ).

%!  unchanged(+Model) is semidet.

unchanged(Model) :-
    (   quick(Model, Quick),
        quick_stamps_hold(Quick)
    ->  true
    ;   stamps(Model, Stamps),
        quick_stamps(Stamps, Now),
        stamps_hold(Stamps),
        atomically(( retractall(quick(Model, _)),
                     forall(stamps(Model, _), assertz(quick(Model, Now)))
                   ))
    ).

%!  remember(+Module:atom, +Key:atom, +Instances:list(pair), +Model, +Stamps, +Origin) is det.

remember(Module, Key, Instances, Model, Stamps, Origin) :-
    forall(cached(Module, Key, Old), forget(Old)),
    (   Stamps = unwatched(Predicate)
    ->  debug(lamarck(grounding), 'The model ~q is grounded for each call, since it uses ~q.',
              [Module, Predicate])
    ;   make_room(Module),
        arg(1, Origin, Open),
        matching(Open, Instances, Used),
        lamarck_core:model_acquire(Model),
        lamarck_core:model_sizes(Model, Atoms, _),
        assertz(size(Model, Atoms)),
        assertz(stamps(Model, Stamps)),
        assertz(origin(Model, Origin, Used)),
        asserta(cached(Module, Key, Model))
    ).

%!  make_room(+Module:atom) is det.

make_room(Module) :-
    findall(Model, ( cached(Module, Key, Model), Key \== true, Key \== undefined ), Newest),
    query_room(Models, Atoms),
    keep(Newest, Models, Atoms).

%!  keep(+Models:list, +Room:integer, +AtomRoom:integer) is det.

keep([], _, _).
keep([Model|Models], Room, AtomRoom) :-
    size(Model, Atoms),
    Left is Room - 1,
    AtomsLeft is AtomRoom - Atoms,
    (   min(Left, AtomsLeft) < 0
    ->  forget(Model)
    ;   true
    ),
    keep(Models, Left, AtomsLeft).

%!  forget_changed(+Module:atom) is det.
%
%   Frees memory before more is taken. Models of modules that are gone go too.

forget_changed(Module) :-
    forall(( member(Key, [true, undefined]),
             cached(Module, Key, Model),
             \+ unchanged(Model)
           ),
           atomically(forall(cached(Module, _, Each), forget(Each)))),
    forall(( temporary(Gone), \+ current_module(Gone) ),
           atomically(( retractall(temporary(Gone)),
                        forall(cached(Gone, _, Each), forget(Each))
                      ))),
    (   module_property(Module, class(temporary)),
        \+ temporary(Module)
    ->  assertz(temporary(Module))
    ;   true
    ).

%!  forget(+Model) is det.

forget(Model) :-
    retractall(cached(_, _, Model)),
    retractall(quick(Model, _)),
    retractall(stamps(Model, _)),
    retractall(origin(Model, _, _)),
    retractall(size(Model, _)),
    lamarck_core:model_release(Model).

:- module(lamarck_cache,
          [ cached_model/4,             % +Module, +Job, :Instances, -Model
            model_declarations/2        % +Model, -Declarations
          ]).
:- use_module('../core', []).
:- use_module(grounder).
:- use_module(reading, [generation/2]).

/** <module> Keeping models until the program changes

The cache is a user of each model in it, and holds one for each module and job. A
model is good while the stamps of the predicates that it read are unchanged. These
can be many, so they are compared only when something has changed in one of their
modules. A module's generation does not cover what is undefined, imported or local to
a thread; those stamps are compared every time.
*/

:- meta_predicate cached_model(+, +, 1, -).

%!  cached(?Module:atom, ?Key:atom, ?Model) is nondet.
%!  watched(?Model, ?Modules:list(pair), ?Stamps:list(pair)) is nondet.
%!  stamps(?Model, ?Stamps:list(pair)) is nondet.
%!  open_calls(?Model, ?Patterns:list(pair), ?Instances:list(pair)) is nondet.
%!  declarations(?Model, ?Declarations) is nondet.
%!  size(?Model, ?Atoms:integer) is nondet.
%!  temporary(?Module:atom) is nondet.

:- dynamic cached/3, watched/3, stamps/2, open_calls/3, declarations/2, size/2, temporary/1.

%!  query_room(-Models:integer, -Atoms:integer) is det.
%
%   What is kept of a module's earlier queries. The oldest go first.

query_room(100, 1000000).

%!  cached_model(+Module:atom, +Job, :Instances, -Model) is det.
%
%   The caller becomes a user of Model. call(Instances, List) gives what open calls
%   may range over, and is not called for a cached model that has none.

cached_model(Module, Job, Instances, Model) :-
    job_key(Job, Key),
    (   cached(Module, Key, Model),
        unchanged(Model),
        same_instances(Model, Instances),
        lamarck_core:model_acquire(Model)
    ->  true
    ;   forget_changed(Module),
        ground_job(Module, Job, Instances, List, Grounded),
        get_dict(model, Grounded, Model),
        atomically(remember(Module, Key, List, Grounded))
    ).

%!  ground_job(+Module:atom, +Job, :Instances, -List:list(pair), -Grounded:dict) is det.
%
%   A query is often much smaller than its instances, so it is first tried without them.

ground_job(Module, Job, _, [], Grounded) :-
    Job = job(query(_), _),
    ground_model(Module, Job, [], Grounded),
    (   get_dict(open, Grounded, [])
    ->  !
    ;   get_dict(model, Grounded, Model),
        lamarck_core:model_release(Model),
        fail
    ).
ground_job(Module, Job, Instances, List, Grounded) :-
    call(Instances, List),
    ground_model(Module, Job, List, Grounded).

%!  job_key(+Job, -Key:atom) is det.

job_key(job(Root, ReviseTo), Key) :-
    (   Root == constraints
    ->  Key = ReviseTo
    ;   variant_sha1(job(Root, ReviseTo), Key)
    ).

%!  atomically(+Goal) is det.

atomically(Goal) :-
    with_mutex(lamarck_cache, sig_atomic(Goal)).

%!  same_instances(+Model, :Instances) is semidet.

same_instances(Model, Instances) :-
    open_calls(Model, Patterns, Used),
    (   Patterns == []
    ->  true
    ;   call(Instances, List),
        matching(Patterns, List, Used)
    ).

%!  model_declarations(+Model, -Declarations) is det.
%
%   As direct_declarations/1.

model_declarations(Model, Declarations) :-
    (   declarations(Model, Known)
    ->  Declarations = Known
    ;   Declarations = none
    ).

%!  unchanged(+Model) is semidet.

unchanged(Model) :-
    watched(Model, Modules, Volatile),
    !,
    same_stamps(Volatile),
    module_generations(Modules, Now),
    (   Now == Modules
    ->  true
    ;   stamps(Model, Stamps),
        same_stamps(Stamps),
        atomically(watch(Model, Now, Volatile))
    ).

%!  watch(+Model, +Modules:list(pair), +Volatile:list(pair)) is det.
%
%   Other threads see a clause for Model throughout.

watch(Model, Modules, Volatile) :-
    (   clause(watched(Model, _, _), true, Old)
    ->  assertz(watched(Model, Modules, Volatile)),
        erase(Old)
    ;   true
    ).

%!  same_stamps(+Stamps:list(pair)) is semidet.

same_stamps([]).
same_stamps([Head-Generation|Stamps]) :-
    generation(Head, Generation),
    same_stamps(Stamps).

%!  module_generations(+Before:list(pair), -Now:list(pair)) is semidet.

module_generations([], []).
module_generations([Module-_|Before], [Module-Generation|Now]) :-
    '$module_property'(Module, last_modified_generation(Generation)),
    module_generations(Before, Now).

%!  volatile(+Stamp:pair) is semidet.

volatile(Head-Generation) :-
    (   Generation == undefined
    ;   '$get_predicate_attribute'(Head, thread_local, 1)
    ;   '$get_predicate_attribute'(Head, imported, _)
    ),
    !.

%!  remember(+Module:atom, +Key:atom, +Instances:list(pair), +Grounded:dict) is det.

remember(Module, Key, Instances, Grounded) :-
    Grounded = grounded{model: Model, stamps: Stamps, open: Patterns, declarations: Declarations},
    forall(cached(Module, Key, Old), forget(Old)),
    make_room(Module),
    findall(Owner-unknown, '$member'((Owner:_)-_, Stamps), Owners),
    sort(Owners, Modules),
    findall(Stamp, ( '$member'(Stamp, Stamps), volatile(Stamp) ), Volatile),
    matching(Patterns, Instances, Used),
    lamarck_core:model_cached(Model, true),
    lamarck_core:model_sizes(Model, Atoms, _),
    assertz(size(Model, Atoms)),
    assertz(watched(Model, Modules, Volatile)),
    assertz(stamps(Model, Stamps)),
    assertz(open_calls(Model, Patterns, Used)),
    assertz(declarations(Model, Declarations)),
    asserta(cached(Module, Key, Model)).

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
    forall(( '$member'(Key, [true, undefined]),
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
    retractall(watched(Model, _, _)),
    retractall(stamps(Model, _)),
    retractall(open_calls(Model, _, _)),
    retractall(declarations(Model, _)),
    retractall(size(Model, _)),
    lamarck_core:model_cached(Model, false).

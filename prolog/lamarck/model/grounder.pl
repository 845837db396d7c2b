:- module(lamarck_grounder,
          [ ground_model/4,             % +Module, +Job, +Instances, -Grounded
            matching/3                  % +Patterns, +Instances, -Matching
          ]).
:- use_module('../core', []).
:- use_module(declarations).
:- use_module(predicates).
:- use_module(reading).
:- use_module(translation).
:- autoload(clashes, [ground_clashes/2]).
:- autoload(errors, [limit_error/4]).

/** <module> Grounding a model

A job is job(Root, ReviseTo). Root is `constraints`, or query(Literal) for a model of
that literal alone. An instance is Kind-Literal, and is what the open calls of
inputs.pl range over. Revisables that are reached become instances in their turn, so
a model with open calls is grounded until no more appear.
*/

%!  max_rounds(-Rounds:integer) is det.

max_rounds(100).

%!  ground_model(+Module:atom, +Job, +Instances:list(pair), -Grounded:dict) is det.
%
%   Grounded has the `model`, with one user; the `stamps` of what was read; the
%   `open` calls as Kind-Pattern; and the `declarations` of direct_declarations/1.

ground_model(Module, Job, Instances, Grounded) :-
    ground_rounds(1, Module, Job, Instances, Grounded),
    get_dict(model, Grounded, Model),
    catch(lamarck_core:model_compile(Model), Error,
          ( lamarck_core:model_release(Model), throw(Error) )).

%!  ground_rounds(+Round:integer, +Module:atom, +Job, +Instances:list(pair), -Grounded:dict) is det.

ground_rounds(Round, Module, Job, Instances, Grounded) :-
    with_declarations(Module,
                      catch(ground_round(Job, Instances, Outcome),
                            error(resource_error(Limit), Place),
                            past_limit(Limit, Place))),
    (   Outcome \= again(_)
    ->  Grounded = Outcome
    ;   max_rounds(Round)
    ->  Outcome = again([_-Latest|_]),
        limit_error(grounding_rounds, _, Latest, Error),
        throw(Error)
    ;   Outcome = again(New),
        '$append'(Instances, New, More),
        Next is Round + 1,
        ground_rounds(Next, Module, Job, More, Grounded)
    ).

%!  past_limit(+Limit, ?Place) is det.

past_limit(Limit, Place) :-
    ignore(lamarck_core:grounding_latest(Latest)),
    limit_error(Limit, Place, Latest, Error),
    throw(Error).

%!  ground_round(+Job, +Instances:list(pair), -Outcome) is det.

ground_round(job(Root, ReviseTo), Instances, Outcome) :-
    forall('$member'(Kind-Literal, Instances), add_code((instance(Kind, Literal) :- true))),
    ground_root(Root, Table),
    findall(Kind-Pattern, notes(open(Kind, Pattern), _), Open),
    (   new_instances(Open, Instances, New)
    ->  Outcome = again(New)
    ;   check_open(Root),
        check_counts,
        finish(Root, ReviseTo, Table, Open, Outcome)
    ).

%!  ground_root(+Root, -Table:integer) is det.

ground_root(constraints, Table) :-
    model_module(Model),
    note(goal(Model, 1, false), user(pred(+, Model, false, 1))),
    ground_goal(false(_), Table),
    forall(( negated_predicate(Negative), paired(Negative, Positive) ),
           ( prepare(Negative),
             ground_pair(Negative, Positive)
           )).
ground_root(query(Literal), Table) :-
    forall(literal_predicate(Literal, Predicate, _), note(asked(Predicate), true)),
    ground_goal(Literal, Table).

%!  ground_pair(+Negative, +Positive) is det.

ground_pair(Negative, Positive) :-
    (   Negative = pred(_, _, _, 0)
    ->  predicate_literal(Negative, _, Literal),
        ground_goal(Literal, _)
    ;   ground_clashes(Negative, Positive)
    ).

%!  new_instances(+Open:list(pair), +Instances:list(pair), -New:list(pair)) is semidet.

new_instances(Open, Instances, New) :-
    memberchk(revisable-_, Open),
    lamarck_core:grounding_revisables(Reached),
    forall('$member'(Instance, Instances), note(instance(Instance), true)),
    findall(revisable-Literal,
            ( '$member'(Literal, Reached),
              \+ noted(instance(revisable-Literal), _)
            ),
            Unlisted),
    matching(Open, Unlisted, New),
    New \== [].

%!  matching(+Patterns:list, +Instances:list, -Matching:list) is det.
%
%   Matching are the ground Instances of some pattern, sorted.

matching([], _, []) :-
    !.
matching(Patterns, Instances, Matching) :-
    setup_call_cleanup(trie_new(Trie),
                       ( forall('$member'(Pattern, Patterns), trie_update(Trie, Pattern, true)),
                         findall(Instance,
                                 ( '$member'(Instance, Instances),
                                   \+ \+ trie_gen(Trie, Instance, _)
                                 ),
                                 Found)
                       ),
                       trie_destroy(Trie)),
    sort(Found, Matching).

%!  check_open(+Root) is det.
%
%   A constraint over a revisable of which no instance is known is surely a mistake,
%   unless other observations could reach some.

check_open(Root) :-
    scratch_module(Scratch),
    (   Root == constraints,
        \+ notes(open(observable, _), _),
        notes(open(revisable, Pattern), needed(Caller)),
        literal_predicate(Pattern, Predicate, _),
        predicate_literal(Predicate, _, General),
        \+ Scratch:instance(revisable, General)
    ->  refuse(unbound(revisable(Pattern)), Caller)
    ;   true
    ).

%!  check_counts is det.
%
%   An answer that is not ground has no number of instances.

check_counts :-
    (   notes(counted(Table), Source),
        lamarck_core:table_answers(Table, Answers, _),
        '$member'(Answer, Answers),
        lamarck_core:table_term(Answer, Literal),
        \+ ground(Literal)
    ->  refuse(unbound(Literal), Source)
    ;   true
    ).

%!  finish(+Root, +ReviseTo, +Table:integer, +Open:list(pair), -Grounded:dict) is det.

finish(Root, ReviseTo, Table, Open, Grounded) :-
    ( Root == constraints -> Constraints = true ; Constraints = false ),
    ( ReviseTo == undefined -> Inhibit = true ; Inhibit = false ),
    lamarck_core:grounding_finish(Table, Constraints, Inhibit),
    direct_declarations(Declarations),
    reading_stamps(Stamps),
    noted(model, Model),
    lamarck_core:model_acquire(Model),
    Grounded = grounded{model: Model, stamps: Stamps, open: Open, declarations: Declarations}.

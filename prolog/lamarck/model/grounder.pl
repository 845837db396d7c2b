:- module(lamarck_grounder, [ground_model/5]).
:- use_module('../runtime/core', []).
:- use_module('../runtime/deadline').
:- use_module(changes).
:- use_module(clashes).
:- use_module(classes, [classify/2]).
:- use_module(declarations).
:- use_module(errors, [limit_error/4]).
:- use_module(exclusive, [exclusive_groups/3]).
:- use_module(inputs).
:- use_module(ordering, [unlisted_call/4]).
:- use_module(parts).
:- use_module(pattern_slips, [warn_of_idle_patterns/0]).
:- use_module(polarity).
:- use_module(predicates).
:- use_module(reading).
:- use_module(retractable, [retractable_clause/3, unless_retracted/3]).
:- use_module(spelling).
:- use_module(stamps).
:- use_module(tabling, [check_counted_answers/0]).
:- use_module(tolerance, [weigh_constraints/2]).
:- use_module(translation).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- autoload(comparisons, [check_sum_loops/0, define_comparisons/0]).
:- autoload(quantities, [quantity_atom/4]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- autoload(library(time), [alarm/4, remove_alarm/1]).

/** <module> Grounding a model

A _round_ of grounding has these passes. Those from 2 to 7 are run for each predicate when it is
first reached.

  1. declarations.pl: which predicates are inputs, or have retractable clauses
  2. body.pl: each clause becomes a tree
  3. classes.pl: each predicate is dependent, or static and run in one of five ways
  4. parts.pl: a module with dependent predicates brings its declarations
  5. unfolding.pl: if-then-else, maplist/N and lambdas over dependent goals become logic
  6. waiting.pl: goals that may have to wait for a variable get a guard
  7. translation.pl, with residue.pl and redirection.pl: trees become code
  8. tabling.pl: that code is run from the constraints down, and leaves ground rules in C
  9. clashes.pl: the same for each predicate that has an explicit negation
  10. comparisons.pl: comparisons of quantities and sums become arithmetic on bits
  11. tolerance.pl and exclusive.pl: constraints get their costs, and groups their members
  12. this module: the checks that need the whole, and assembling the ground program

Another round follows if one has made a discovery (reading.pl), or has reached new revisables that
an open call ranges over (inputs.pl). It starts from the same database (changes.pl).

A job is job(Root, Meaning, Parts, Revisables). Root is constraints(Wanted), or query(Literal) for a
model of that literal alone. Each of Wanted is query(Literal) or gene(Revisable), and has its atoms
beside those of the constraints. Meaning is meaning(ReviseTo, Tolerate), with Tolerate as in
tolerance.pl. Parts are known already. Revisables count as reached.
*/

%!  most_rounds(-Rounds:positive_integer) is det.

most_rounds(100).

%!  ground_model(+Module:atom, +Job, +Instances:list(pair), +Deadline:float, -Grounded:dict) is det.
%
%   Grounded has the `model`, with one user; the `stamps` of what was read; the `open` calls; the
%   `discoveries`; the `changes` of changes_made/1; and the `declarations` of direct_declarations/1.

ground_model(Module, Job, Instances, Deadline, Grounded) :-
    (   Deadline =:= inf
    ->  ground_and_compile(Module, Job, Instances, Deadline, Grounded)
    ;   overdue_in(Deadline, Seconds),
        setup_call_cleanup(alarm(Seconds, interrupt, Alarm, []),
                           ground_and_compile(Module, Job, Instances, Deadline, Grounded),
                           remove_alarm(Alarm))
    ).

%!  interrupt is det.

interrupt :-
    time_limit_error('the model was not grounded in time; raise time_limit(Seconds), or ground it \c
                      first by a call without one',
                     Error),
    (   nb_current(lamarck_reading, Reading),
        Reading \== none
    ->  abandon_reading(Error)
    ;   throw(Error)
    ).

%!  ground_and_compile(+Module:atom, +Job, +Instances:list(pair), +Deadline:float, -Grounded:dict) is det.

ground_and_compile(Module, Job, Instances, Deadline, Grounded) :-
    Job = job(_, _, Parts, Revisables),
    findall(part(Part), member(Part, Parts), Discoveries),
    findall(revisable-Literal, member(Literal, Revisables), Given, Instances),
    ground_rounds(1, Module, Job, Deadline, Discoveries, Given, Grounded),
    get_dict(model, Grounded, Model),
    catch(lamarck_core:model_compile(Model), Error,
          ( lamarck_core:model_release(Model), throw(Error) )).

%!  ground_rounds(+Round:positive_integer, +Module:atom, +Job, +Deadline:float, +Discoveries:list,
%!                +Instances:list(pair), -Grounded:dict) is det.
%
%   Discoveries are finitely many, so a round that makes one does not count.

ground_rounds(Round, Module, Job, Deadline, Discoveries, Instances, Grounded) :-
    ( overdue_in(Deadline, Seconds), Seconds =< 0 -> interrupt ; true ),
    with_grounding(Module, Discoveries,
                   ( catch(ground_round(Job, Instances, Outcome), error(Formal, Place),
                           failed_round(Formal, Place, Outcome)),
                     changes_made(Changes)
                   )),
    ( is_dict(Outcome) -> true ; undo_changes(Changes) ),
    (   Outcome = discovered(New)
    ->  append(Discoveries, New, More),
        ground_rounds(Round, Module, Job, Deadline, More, Instances, Grounded)
    ;   Outcome = reached(New)
    ->  (   most_rounds(Round)
        ->  New = [_-Latest|_],
            limit_error(grounding_rounds, _, Latest, Error),
            throw(Error)
        ;   append(Instances, New, More),
            Next is Round + 1,
            ground_rounds(Next, Module, Job, Deadline, Discoveries, More, Grounded)
        )
    ;   put_dict(_{discoveries: Discoveries, changes: Changes}, Outcome, Grounded)
    ).

%!  failed_round(+Formal, ?Place, -Outcome) is det.
%
%   An error may come only of what has just been discovered.

failed_round(Formal, Place, Outcome) :-
    (   new_discoveries([New|More])
    ->  Outcome = discovered([New|More])
    ;   Formal = resource_error(Limit)
    ->  ignore(lamarck_core:grounding_latest(Latest)),
        limit_error(Limit, Place, Latest, Error),
        throw(Error)
    ;   throw(error(Formal, Place))
    ).

%!  ground_round(+Job, +Instances:list(pair), -Outcome) is det.

ground_round(job(Root, meaning(ReviseTo, Tolerate), _, _), Instances, Outcome) :-
    look_for_parts,
    recall_changes,
    watching_random(( read_declarations,
                      give_instances(Instances),
                      ground_root(Root, Table, Wanted, Empty),
                      ( has_numbers -> define_comparisons ; true ),
                      tolerances(Table, Tolerate),
                      groups(Table, Wanted, Groups)
                    )),
    (   new_discoveries([New|More])
    ->  Outcome = discovered([New|More])
    ;   new_instances(Instances, New)
    ->  Outcome = reached(New)
    ;   check_open_calls(Root, Empty),
        check_counted_answers,
        ( ReviseTo == undefined -> Inhibit = true ; Inhibit = false ),
        lamarck_core:grounding_finish(Table, Wanted, Groups, Inhibit),
        ( has_numbers -> check_sum_loops ; true ),
        finish(Outcome)
    ).

%!  ground_root(+Root, -Table, -Wanted:list(integer), -Empty:list(pair)) is det.
%
%   Table has the constraints, or is `none`. Wanted are the other tables and genes of the model. Empty
%   has the open calls of the constraints that found no instance. The search for clashes may well find
%   none.

ground_root(constraints(Others), Table, Wanted, Empty) :-
    ground_goal(false(_), Table),
    findall(Pattern-Caller, empty_open_call(Pattern, Caller), Empty),
    ground_clashes,
    forall(unreached_import(Predicate), ( classify(Predicate, New), find_parts(New) )),
    maplist(ground_wanted, Others, Wanted).
ground_root(query(Literal), none, [Table], []) :-
    ground_wanted(query(Literal), Table).

%!  ground_wanted(+Wanted, -Literal:integer) is det.

ground_wanted(query(Literal), Table) :-
    (   subsumes_term('$quantity'(_), Literal)
    ->  arg(1, Literal, Quantity),
        quantity_atom(Quantity, none, Table, _)
    ;   forall(literal_predicate(Literal, Predicate, _), asked_about(Predicate)),
        ground_goal(Literal, Table)
    ).
ground_wanted(gene(Revisable), Literal) :-
    (   memberchk(Revisable, [not(Presumed), \+ Presumed])
    ->  ground_goal(Presumed, Literal)
    ;   Revisable = retract(Clause)
    ->  retractable_clause(Clause, Predicate, Source),
        unless_retracted(Predicate, Source, [Literal])
    ;   ground_goal(Revisable, Literal)
    ).

%!  tolerances(+Table, +Tolerate) is det.

tolerances(Table, Tolerate) :-
    (   Table \== none,
        ( has_patterns(tolerable) ; Tolerate \== none )
    ->  weigh_constraints(Table, Tolerate)
    ;   true
    ).

%!  groups(+Table, +Wanted:list(integer), -Groups:list(pair)) is det.
%
%   The model of a query alone is not searched, so only the groups of its unobservables matter.

groups(Table, Wanted, Groups) :-
    (   has_patterns(exclusive),
        lamarck_core:grounding_choices(Table, Wanted, Genes, Unobservables),
        (   Table \== none
        ->  exclusive_groups(Genes, Unobservables, Found)
        ;   Unobservables \== [],
            exclusive_groups([], Unobservables, Found)
        )
    ->  Groups = Found
    ;   Groups = []
    ).

%!  new_instances(+Instances:list(pair), -New:list(pair)) is semidet.

new_instances(Instances, New) :-
    open_calls(Open),
    has_open_call(Open, revisable),
    lamarck_core:grounding_revisables(Literals),
    findall(revisable-Literal, member(Literal, Literals), Reached),
    matching(Open, Reached, Matching),
    sort(Instances, Given),
    ord_subtract(Matching, Given, New),
    New \== [].

%!  check_open_calls(+Root, +Empty:list(pair)) is det.
%
%   A constraint over a revisable of which no instance is known is surely a mistake, unless other
%   observations could reach some. An instance that was missed matters if it could have helped. A
%   query is given every instance that is true.

check_open_calls(Root, Empty) :-
    open_calls(Open),
    (   Empty = [Pattern-Caller|_],
        \+ has_open_call(Open, observable)
    ->  refuse(unbound(revisable(Pattern)), Caller)
    ;   Root == constraints([]),
        unlisted_call(Predicate, Form, Goal, Source),
        \+ can_only_harm(Source, Predicate, Form)
    ->  refuse(unbound(unlisted(Goal)), Source)
    ;   true
    ).

%!  finish(-Grounded:dict) is det.

finish(Grounded) :-
    warn_of_slips,
    ( ( has_patterns(retractable) ; has_patterns(tolerable) ) -> warn_of_idle_patterns ; true ),
    direct_declarations(Declarations),
    reading_stamps(Stamps),
    open_calls(Open),
    grounding_model(Model),
    lamarck_core:model_acquire(Model),
    Grounded = grounded{model: Model, stamps: Stamps, open: Open, declarations: Declarations}.

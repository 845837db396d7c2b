:- module(lamarck_model,
          [ with_model/4,               % +Module, +Request, -Model, :Goal
            expect_model/1,             % +Module
            model_atom/3,               % +Model, ?Literal, -Atom
            model_literal/3,            % +Model, +Atom, -Term
            model_definition/6,         % +Model, +Atom, -Kind, -Need, -Opposite, -Rules
            model_rule_source/3,        % +Model, +Rule, -Source
            model_genes/2,              % +Model, -Terms
            model_observables/2,        % +Model, -Terms
            model_unobservables/2,      % +Model, -Terms
            model_quantities/3,         % +Model, @Pattern, -Quantities
            model_tolerance/3,          % +Model, +Constraint, -Cost
            model_constraints/2,        % +Model, -Terms
            constraints_at/3,           % +Model, +Bits, -Constraints
            model_chromosome/3,         % +Model, +Revisables, -Chromosome
            model_revision/3,           % +Model, +Chromosome, -Revisables
            unscaled/3,                 % +Model, +Scaled, -Cost
            model_cost_scale/2,         % +Model, -Scale
            model_values/5,             % +Model, +Chromosome, +Observations, -Proved, -Possible
            model_fingerprint/2,        % +Model, -Fingerprint
            settings_cases/2,           % +Settings, -Cases
            auxiliary/1                 % +Term
          ]).
:- use_module('../runtime/core', []).
:- use_module('../runtime/options', [bad_value/4]).
:- use_module(cache).
:- use_module(costs, [cost_weight/3]).
:- use_module(errors, [source_line/3, warn_once/2]).
:- use_module(expansion, [model_head/1]).
:- use_module(inputs, [matching/3, unlisted_calls/3]).
:- use_module(numeric_goals, [numeric_comparison/1]).
:- use_module(undeclared).
:- use_module('../runtime/host').
:- use_module(library(lists), [append/3, member/2]).

/** <module> The model of a module

A model is the ground program of c/network/program.h, with the terms that its atoms stand
for. Atoms, rules, genes, observables, unobservables and constraints are numbered from 0, and a
chromosome is an integer with a bit for each gene. model/grounder.pl lists the passes
that lead there.

Besides objective literals, atoms stand for these terms:

  | `false`             | some constraint holds |
  | false(Name)         | a named constraint |
  | `false :- Body`     | an instance of an unnamed one |
  | ic(Literals)        | an instance of ic/1 |
  | clash(L)            | L and -L both hold |
  | false(exclusive(Pattern)) | two members of that group are set |
  | `not L`             | the gene of a revisable that starts true, whose rule is `L :- not Gene` |
  | retract(Clause)     | the gene of a retractable clause, whose rules end in `not Gene` |
  | at_least(K, Goal)   | a count; `not p(_)` is `not at_least(1, p(_))` |
  | `(A, B)`, `(A ; B)`, `not A`, call(A) | an instance of a goal that is negated or counted |
  | forall(A, B)        | every instance of `not A ; B` |
  | `undefined`         | |
  | a comparison        | of quantities or sums; comparisons.pl and quantities.pl have the atoms below it |

Under revise_to(undefined) a revisable L has two atoms, both shown as L: the gene, and
the literal itself, whose rule is `L :- Gene, not L`.
*/

:- meta_predicate with_model(+, +, -, 0).

%!  with_model(+Module:atom, +Request:dict, -Model, :Goal) is nondet.
%
%   Calls Goal with the model of Module, which is valid only until Goal is done.
%   Request may have these keys; others are ignored, and `none` means the default.
%
%     - cases: a list of lists of observations, which are checked
%     - revision: a list of revisables, which are checked
%     - known: the same, and Model has the constraints and a gene for each
%     - revise_to: `true` or `undefined`
%     - tolerate: the cost of violating a constraint that is not declared tolerable
%     - query: an objective literal or `false`. Model has atoms for it, or for those of
%       its instances that can hold. It may then be a model of the query alone, which
%       has its own numbers for genes, and no constraints but the groups of its unobservables.
%     - with_constraints: if `true`, Model has the constraints beside the query. It always has
%       if they reach an unobservable, since they choose its value.
%     - looked_up: this is bound to a handle that foreign predicates take in place of the
%       cases, for as long as Model is valid
%     - unlisted: this is bound to the calls of observables whose instances are not all known
%     - deadline: by which the model must be grounded

with_model(Module, Request, Model, Goal) :-
    requested(cases, Request, [], Cases),
    requested(deadline, Request, 1.0Inf, Deadline),
    requested_meaning(Request, Meaning),
    with_cached(Module, job(constraints([]), Meaning, [], []), instances(Cases, []), Deadline, Main, Origin,
                ( note_unlisted(Request, Origin),
                  with_main(Module, Request, Meaning, Cases, Deadline, Main, Origin, Model, Goal)
                )).

%!  with_main(+Module:atom, +Request:dict, +Meaning, +Cases:list(list), +Deadline:float, +Main, +Origin,
%!            -Model, +Goal) is nondet.
%
%   As with_model/4, given Main, the model of the constraints. What is known will be called as a goal,
%   so it is checked first.

with_main(Module, Request, Meaning, Cases, Deadline, Main, Origin, Model, Goal) :-
    requested(revision, Request, [], Revision),
    requested(known, Request, [], Known),
    (   get_dict(looked_up, Request, Handle)
    ->  LookedUp = Handle,
        Searched = Model
    ;   Searched = Main                 % which leaves fewer observations to check than a query's model
    ),
    without_genes(Revision, Main, Others),
    without_genes(Known, Main, Missing),
    check_declared(Missing, revisable, Module, Origin),
    (   further_job(Request, Main, Origin, Others, Missing, Meaning, Job)
    ->  with_cached(Module, Job, job_instances(Job, Cases, Revision, Main), Deadline, Model, Own,
                    with_inputs(Module, Searched, Own, Cases, Others, LookedUp, Goal))
    ;   Model = Main,
        with_inputs(Module, Main, Origin, Cases, Others, LookedUp, Goal)
    ).

%!  without_genes(+Revisables:list, +Model, -Others:list) is det.

without_genes([], _, []).
without_genes([Revisable|Revisables], Model, Others) :-
    ( lamarck_core:model_has_gene(Model, Revisable) -> Others = Rest ; Others = [Revisable|Rest] ),
    without_genes(Revisables, Model, Rest).

%!  note_unlisted(+Request:dict, +Origin) is det.

note_unlisted(Request, origin(Open, _, _)) :-
    ( get_dict(unlisted, Request, Unlisted) -> unlisted_calls(Open, observable, Unlisted) ; true ).

%!  requested_meaning(+Request:dict, -Meaning) is det.
%
%   Meaning is as in the jobs of grounder.pl.

requested_meaning(Request, meaning(ReviseTo, Tolerate)) :-
    requested(revise_to, Request, true, ReviseTo),
    requested(tolerate, Request, none, Cost),
    (   Cost == none
    ->  Tolerate = none
    ;   cost_weight(Cost, Number, Prior)
    ->  Tolerate = Number-Prior
    ;   ground(Cost)
    ->  throw(error(domain_error(cost, Cost), context(_, 'in the option tolerate')))
    ;   throw(error(instantiation_error, context(_, 'in the option tolerate')))
    ).

%!  with_cached(+Module:atom, +Job, +Instances, +Deadline:float, -Model, -Origin, +Goal) is nondet.

with_cached(Module, Job, Instances, Deadline, Model, Origin, Goal) :-
    cached_model(Module, Job, Instances, Deadline, Model, Origin),
    call_cleanup(Goal, lamarck_core:model_release(Model)).

%!  further_job(+Request:dict, +Main, +Origin, +Others:list, +Missing:list, +Meaning, -Job) is semidet.
%
%   The model of the constraints, Main, will not do. It lacks the query or the Missing genes, or has
%   an open call that would range over some of the Others, the revisables given that are no genes of it.

further_job(Request, Main, origin(Open, Discoveries, _), Others, Missing, Meaning,
            job(Root, Meaning, Parts, Reached)) :-
    ( get_dict(query, Request, Query) -> true ; Missing \== [] ),
    findall(Part, member(part(Part), Discoveries), Parts),
    instances([], Others, Instances),
    matching(Open, Instances, Matching),
    findall(gene(Revisable), member(Revisable, Missing), Genes),
    (   ( var(Query) ; Query == false ; Query = false(_) )
    ->  findall(Literal, member(_-Literal, Matching), Reached),
        Reached-Genes \== []-[],
        Root = constraints(Genes)
    ;   \+ ( Matching-Genes == []-[], ground(Query), lamarck_core:model_find(Main, Query, _) ),
        copy_term_nat(Query, Free),
        Reached = [],
        ( needs_constraints(Request, Main) -> Root = constraints([query(Free)|Genes]) ; Root = query(Free) )
    ).

%!  needs_constraints(+Request:dict, +Main) is semidet.

needs_constraints(Request, Main) :-
    (   get_dict(with_constraints, Request, true)
    ;   requested(known, Request, [], [_|_])
    ;   lamarck_core:model_has_unobservables(Main)
    ),
    !.

%!  expect_model(+Module:atom) is det.
%
%   Warns if Module has nothing of a model, since the call was then meant for another.

expect_model(Module) :-
    (   model_head(Head),
        has_own_entry(Module:Head),
        defined_property(Module:Head, defined),
        \+ predicate_property(Module:Head, imported_from(user))
    ->  true
    ;   warn_once(pred(+, Module, false, 1), no_model)
    ).

%!  requested(+Key:atom, +Request:dict, +Default, -Value) is det.

requested(Key, Request, Default, Value) :-
    (   get_dict(Key, Request, Given),
        Given \== none
    ->  Value = Given
    ;   Value = Default
    ).

%!  instances(+Cases:list(list), +Revisables:list, -Instances:list(pair)) is det.

instances(Cases, Revisables, Instances) :-
    lamarck_core:distinct_observations(Cases, Observations),
    findall(Kind-Literal,
            (   (   Kind = observable,
                    member(Literal, Observations)
                ;   Kind = revisable,
                    member(Literal, Revisables)
                ),
                ground(Literal)
            ),
            Unsorted),
    sort(Unsorted, Instances).

%!  job_instances(+Job, +Cases:list(list), +Revision:list, +Main, -Instances:list(pair)) is det.
%
%   A revisable that is not in the revision is false, and so makes no difference to
%   holds/2; but a support set has to name it.

job_instances(job(constraints([]), _, _, _), Cases, _, _, Instances) :-
    !,
    instances(Cases, [], Instances).
job_instances(_, Cases, Revision, Main, Instances) :-
    model_genes(Main, Genes),
    append(Revision, Genes, Revisables),
    instances(Cases, Revisables, Instances).

%!  with_inputs(+Module:atom, +Model, +Origin, +Cases:list(list), +Revisables:list, -LookedUp, +Goal) is nondet.
%
%   Calls Goal once the inputs are checked. What is an observable of Model needs no checking.

with_inputs(Module, Model, Origin, Cases, Revisables, LookedUp, Goal) :-
    setup_call_cleanup(lamarck_core:cases_new(LookedUp),
                       ( lamarck_core:cases_look_up(LookedUp, Model, Cases, Strangers),
                         check_declared(Strangers, observable, Module, Origin),
                         forall(check_cases(Module, Cases), true),
                         check_declared(Revisables, revisable, Module, Origin),
                         Goal
                       ),
                       lamarck_core:cases_free(LookedUp)).

%!  check_cases(+Module:atom, +Cases:list(list)) is nondet.
%
%   A hook, by which a library that made the model can throw on cases that are incomplete.

:- multifile check_cases/2.

%!  model_atom(+Model, ?Literal, -Atom:integer) is nondet.
%
%   Atom stands for the objective Literal, for `false` or for false(Name). Semidet if
%   Literal is ground.

model_atom(Model, Literal, Atom) :-
    ( ground(Literal) -> true ; numeric_comparison(Literal) ),
    !,
    lamarck_core:model_find(Model, Literal, Atom).
model_atom(Model, Literal, Atom) :-
    lamarck_core:model_sizes(Model, Count, _),
    Last is Count - 1,
    between(0, Last, Atom),
    lamarck_core:model_term(Model, Atom, Literal, true),
    \+ auxiliary(Literal).

%!  auxiliary(+Term) is semidet.
%
%   Term is a count, a number or a control construct, and so no literal.

auxiliary(Term) :-
    strip_module(Term, _, Goal),
    functor(Goal, Name, Arity),
    (   ( Name == call ; numeric_comparison(Goal) )
    ->  true
    ;   memberchk(Name/Arity, [ (',')/2, (;)/2, (->)/2, (*->)/2, (\+)/1, (not)/1, forall/2,
                                at_least/2, '$all'/1, '$item'/2, '$every'/1, '$undefined'/0,
                                '$withdrawal'/1, '$quantity'/1, '$scale'/2, '$read'/2, '$digit'/2,
                                '$compared'/2, '$place'/2
                              ])
    ).

%!  model_literal(+Model, +Atom:integer, -Term) is det.

model_literal(Model, Atom, Term) :-
    lamarck_core:model_term(Model, Atom, Stored, _),
    (   written_as(Stored, Written)
    ->  Term = Written
    ;   Term = Stored
    ).

%!  written_as(+Stored, -Term) is semidet.
%
%   The grounder wraps some terms, to keep their atoms apart.

written_as(false(Name), Name) :-
    nonvar(Name),
    memberchk(Name, [(false :- _), ic(_), clash(_)]).
written_as(at_least(Count, '$list'(_, Goals)), at_least(Count, Goals)).
written_as('$item'(_, Goal), Goal).
written_as('$every'(Goal), Goal).
written_as('$compared'(Comparison, _), Comparison).
written_as('$undefined', undefined).
written_as('$withdrawal'(Change), Change).

%!  model_definition(+Model, +Atom:integer, -Kind, -Need:integer, -Opposite, -Rules:list) is det.
%
%   Kind is `derived`, gene(Index), observable(Index), unobservable(Index), sum(Weights), `quantity`
%   or `formula`. Opposite is an atom or `none`.
%   Each rule is rule(Number, Literals); a literal is 2 * Atom, plus 1 under `not`.

model_definition(Model, Atom, Kind, Need, Opposite, Rules) :-
    lamarck_core:model_definition(Model, Atom, Kind, Need, Opposite, Rules).

%!  model_rule_source(+Model, +Rule:integer, -Source) is det.
%
%   Source is File:Line or `unknown`.

model_rule_source(Model, Rule, Source) :-
    (   lamarck_core:model_rule_clause(Model, Rule, Clause),
        source_line(Clause, File, Line)
    ->  Source = File:Line
    ;   Source = unknown
    ).

%!  model_genes(+Model, -Revisables:list) is det.

model_genes(Model, Revisables) :-
    lamarck_core:model_genes(Model, Revisables).

%!  model_observables(+Model, -Observables:list) is det.

model_observables(Model, Observables) :-
    lamarck_core:model_observables(Model, Observables).

%!  model_unobservables(+Model, -Unobservables:list) is det.

model_unobservables(Model, Unobservables) :-
    lamarck_core:model_unobservables(Model, Unobservables).

%!  model_quantities(+Model, @Pattern, -Quantities:list(pair)) is det.
%
%   Quantities has Quantity-Atom for each that is an instance of Pattern, in standard order.

model_quantities(Model, Pattern, Quantities) :-
    lamarck_core:model_quantity_atoms(Model, Atoms),
    findall(Pattern-Atom, ( member(Atom, Atoms), lamarck_core:model_term(Model, Atom, '$quantity'(Pattern), _) ),
            Unsorted),
    keysort(Unsorted, Quantities).

%!  model_tolerance(+Model, +Constraint:nonneg, -Cost:number) is semidet.
%
%   Violating the constraint of that number costs Cost in each case. Fails if it is not tolerable.

model_tolerance(Model, Constraint, Cost) :-
    lamarck_core:model_tolerance(Model, Constraint, Scaled),
    unscaled(Model, Scaled, Cost).

%!  model_constraints(+Model, -Names:list) is det.
%
%   Each is the Name of false(Name), `false :- Body`, ic(Literals), clash(Literal) or
%   exclusive(Pattern).

model_constraints(Model, Names) :-
    lamarck_core:model_constraint_heads(Model, Heads),
    findall(Name, member(false(Name), Heads), Names).

%!  constraints_at(+Model, +Bits:integer, -Constraints:list) is det.
%
%   The constraints at the places of the set bits, which may be infinitely many.

constraints_at(Model, Bits, Constraints) :-
    (   Bits =:= 0
    ->  Constraints = []
    ;   model_constraints(Model, All),
        length(All, Count),
        Finite is Bits /\ ((1 << Count) - 1),
        selected(All, 0, Finite, Constraints)
    ).

%!  selected(+Items:list, +Index:nonneg, +Bits:nonneg, -Selected:list) is det.

selected([], _, _, []).
selected([Item|Items], Index, Bits, Selected) :-
    (   getbit(Bits, Index) =:= 1
    ->  Selected = [Item|Rest]
    ;   Selected = Rest
    ),
    Next is Index + 1,
    selected(Items, Next, Bits, Rest).

%!  model_chromosome(+Model, +Revisables:list, -Chromosome:integer) is det.
%
%   Skips the revisables that are no genes of Model.

model_chromosome(Model, Revisables, Chromosome) :-
    lamarck_core:model_chromosome(Model, Revisables, Chromosome).

%!  model_revision(+Model, +Chromosome:integer, -Revisables:list) is det.

model_revision(Model, Chromosome, Revisables) :-
    lamarck_core:model_chosen(Model, Chromosome, Unsorted, _),
    sort(Unsorted, Revisables).

%!  unscaled(+Model, +Scaled:integer, -Cost:number) is det.
%
%   Cost is an integer if all costs are.

unscaled(Model, Scaled, Cost) :-
    model_cost_scale(Model, Scale),
    (   Scale =:= 1
    ->  Cost = Scaled
    ;   Cost is Scaled / float(Scale)
    ).

%!  model_cost_scale(+Model, -Scale:integer) is det.
%
%   The costs in C are the user's times Scale, rounded.

model_cost_scale(Model, Scale) :-
    lamarck_core:model_sizes(Model, _, Scale).

%!  model_values(+Model, +Chromosome:integer, +Observations:list, -Proved:integer, -Possible:integer) is det.
%
%   L holds iff its atom's bit is set in Proved, and `not L` iff it is clear in Possible.

model_values(Model, Chromosome, Observations, Proved, Possible) :-
    lamarck_core:model_case_values(Model, Chromosome, [Observations], Proved, Possible).

%!  model_fingerprint(+Model, -Fingerprint:integer) is det.
%
%   The same in every process for the same ground program. It is below 2^60.

model_fingerprint(Model, Fingerprint) :-
    lamarck_core:model_shape_hash(Model, Shape),
    model_genes(Model, Genes),
    model_observables(Model, Observables),
    model_unobservables(Model, Unobservables),
    variant_sha1(Shape-Genes-Observables-Unobservables, Digest),
    sub_atom(Digest, 0, 15, _, Digits),
    atom_concat('0x', Digits, Text),
    atom_number(Text, Fingerprint).

%!  settings_cases(+Settings:dict, -Cases:list(list)) is det.
%
%   What observe/1 lists holds in each of the cases. Without any there is one case.

settings_cases(Settings, Cases) :-
    requested(observe, Settings, [], Common),
    requested(cases, Settings, [], Given),
    (   member(Own, Given),
        \+ is_list(Own)
    ->  bad_value(list, Own, _, 'each case is a list of observations')
    ;   Given == []
    ->  Cases = [Common]
    ;   Common == []
    ->  Cases = Given
    ;   findall(Case, ( member(Own, Given), append(Common, Own, Case) ), Cases)
    ).

lamarck_options:option(observe, list, none).
lamarck_options:option(cases, list, none).
lamarck_options:option(revision, list, none).
lamarck_options:option(revise_to, oneof([true, undefined]), true).
lamarck_options:option(tolerate, any, none).

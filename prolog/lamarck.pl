:- module(lamarck,
          [ revise/1,                   % :Revision
            revise/2,                   % :Revision, +Options
            revision/1,                 % :Revision
            revision/2,                 % :Revision, +Options
            conflict/2,                 % :Conflict, +Options
            evolve/2,                   % :Report, +Options
            society_create/2,           % :Society, +Options
            society_update/3,           % +Society, +Agent, +Options
            society_revise/3,           % +Society, -Revision, +Options
            society_free/1,             % +Society
            holds/1,                    % :Literal
            holds/2,                    % :Literal, +Options
            support_set/3,              % :Literal, -Set, +Options
            removal_set/3,              % :Literal, -Set, +Options
            why/1,                      % :Literal
            why/2,                      % :Literal, +Options
            derivation/3,               % :Literal, -Tree, +Options
            draw_derivation/3,          % :Literal, +File, +Options
            suspects/2,                 % :Ranked, +Options
            next_probe/2,               % :Probe, +Options
            at_least/2,                 % +Count, :Goal
            at_most/2,                  % +Count, :Goal
            exactly/2,                  % +Count, :Goal
            op(900, fy, not)
          ]).
:- use_module('lamarck/runtime/bundle', [load_bundle/1]).
:- load_bundle(lamarck).
:- use_module('lamarck/search/revise', [find_revision/3]).
:- use_module('lamarck/search/conflict', [find_conflict/3]).
:- use_module('lamarck/search/enumerate', [each_revision/3]).
:- use_module('lamarck/search/evolve', [run_evolution/3]).
:- use_module('lamarck/explain/derivation', [literal_derivation/4]).
:- use_module('lamarck/explain/drawing', [draw_literal/4]).
:- use_module('lamarck/explain/probing', [propose_probe/3]).
:- use_module('lamarck/explain/removal', [literal_removal/4]).
:- use_module('lamarck/explain/supports', [literal_support/4]).
:- use_module('lamarck/explain/suspects', [rank_suspects/3]).
:- use_module('lamarck/explain/why', [print_derivation/3]).
:- use_module('lamarck/agents/society', [create_society/3, revise_society/3, update_society/3]).
:- use_module('lamarck/runtime/boundary').
:- use_module('lamarck/explain/holds').
:- use_module('lamarck/model/counting').

/** <module> Belief revision and diagnosis of Prolog models

A model is a module that imports this library. It has rules, assumptions that may be
revised, things that may be observed, and constraints:

    revisable(broken(Part)) :- member(Part, [bulb, fuse]).
    revisable(outage, 3).                   % costs 3 where the others cost 1
    observable(seen(_)).

    power :- not outage, not broken(fuse).
    lit   :- power, not broken(bulb).
    -lit  :- seen(dark).                    % lit with -lit is a contradiction

    false(hum) :- seen(hum), not power.

Every revisable is assumed false. Observations can make that contradictory, and
revise/2 then finds the assumptions that have to change:

    ?- revise(R, [observe([seen(dark), seen(hum)])]).
    R = [broken(bulb)].

revision/2 gives every minimal answer, conflict/2 tells why there is none, and holds/2
and why/2 look into the model. Each works on the module that it is called in, which is
grounded on first use and again when it has changed. The manual is in the pack's folder
`docs`; start with tutorial.md.
*/

:- meta_predicate
    revise(:),
    revise(:, +),
    revision(:),
    revision(:, +),
    conflict(:, +),
    evolve(:, +),
    society_create(:, +),
    holds(:),
    holds(:, +),
    support_set(:, -, +),
    removal_set(:, -, +),
    why(:),
    why(:, +),
    derivation(:, -, +),
    draw_derivation(:, +, +),
    suspects(:, +),
    next_probe(:, +),
    at_least(+, 0),
    at_most(+, 0),
    exactly(+, 0).

% help/1 finds no PlDoc in a module whose header it has read up to a documented predicate.
% This ends the header sooner.
?- true.

%!  revise(-Revision:list) is semidet.
%!  revise(-Revision:list, +Options:list) is semidet.
%
%   Revision is the cheapest set of revisables found that, made true, leaves no
%   contradiction but those that are tolerated. It is sorted, may have `not L` and
%   retract(Clause), and is minimal: no proper subset is a revision that costs no more. Fails
%   only if there is no revision. Options:
%
%     - observe(+Literals)
%       These observations hold.
%     - cases(+Lists)
%       Several lists of observations, each a situation that the revision must fit.
%     - revision(+Known)
%       These are members of every answer.
%     - tolerate(+Cost)
%       A constraint that tolerable/2 does not cover may be violated, at Cost in each case.
%     - prove(+Boolean)
%       Go on until the cost is proved least.
%     - time_limit(+Seconds)
%       So long after the call began, return the best so far. No single member of that can be
%       dropped, and the report tells whether it was proved `minimal`.
%     - revise_to(+Value)
%       With `undefined`, revisables are made undefined instead of true.
%     - agents(+Agents)
%       A number of agents, who are dealt the cases or constraints, or a list of
%       agent(Name, Options) with constraints(Patterns), revisables(Patterns),
%       observe(Literals) and cases(Lists).
%     - memes(+Boolean)
%       A gene crosses from another agent only if that agent's Learn touched it.
%     - seed(+Integer), threads(+Count)
%       A seed gives the same answer on any number of threads.
%     - report(-Dict)
%       Has `cost`, `lower_bound`, `optimal`, `minimal`, `violated`, `violations`,
%       `generations`, `evaluations`, `learn_calls`, `derivations` and `operators`; with agents
%       also `agents` and `unheld`.
%
%   @error resource_error(time_limit) if no revision was found in time.
%   @error resource_error(search_effort), in the context nearest_miss(Revisables, Violated),
%   if some 20 seconds' work found none, and neither prove/1 nor time_limit/1 says to go on.

revise(Revision) :-
    revise(Revision, []).

revise(Qualified, Options) :-
    strip_module(Qualified, Module, Revision),
    public_call(revise/2, find_revision(Module, Revision, Options)).

%!  revision(-Revision:list) is nondet.
%!  revision(-Revision:list, +Options:list) is nondet.
%
%   Revision is each minimal revision, cheapest first, found when it is asked for.
%   Takes the options of revise/2 but prove/1 and memes/1, and:
%
%     - minimal(+Kind)
%       With `cost`, only the cheapest.

revision(Revision) :-
    revision(Revision, []).

revision(Qualified, Options) :-
    strip_module(Qualified, Module, Revision),
    public_call(revision/2, each_revision(Module, Revision, Options)).

%!  conflict(-Conflict:list, +Options:list) is semidet.
%
%   No revision exists, because of the items of Conflict, none of which can be left out.
%   They are constraint(Name) and observed(Literal) or, with several cases,
%   case(Number, Literals). Fails if there is a revision. Takes observe/1, cases/1,
%   revision/1, tolerate/1, revise_to/1 and time_limit/1.

conflict(Qualified, Options) :-
    strip_module(Qualified, Module, Conflict),
    public_call(conflict/2, find_conflict(Module, Conflict, Options)).

%!  evolve(-Report:dict, +Options:list) is det.
%
%   Runs the genetic algorithm of Lamma, Pereira and Riguzzi as published. Report has the
%   `best` revisables, which may leave constraints `violated`, their global `fitness` and
%   its `history`. Takes the options of revise/2 but prove/1, and:
%
%     - population(+Count), generations(+Count)
%       The first is for each agent.
%     - crossover(+Share), mutation(+Share), lamarck(+Share)
%       The shares of a population that are replaced by offspring, mutated, and learn.
%     - fitness(+Kind)
%       `accuracy`, or `hybrid`, which also favours few revisables.

evolve(Qualified, Options) :-
    strip_module(Qualified, Module, Report),
    public_call(evolve/2, run_evolution(Module, Report, Options)).

%!  society_create(-Society, +Options:list) is det.
%
%   Society has agents that keep their populations while their knowledge and the calling
%   module's model change. Takes the options of revise/2 but report/1. Any thread may use it.

society_create(Qualified, Options) :-
    strip_module(Qualified, Module, Society),
    public_call(society_create/2, create_society(Module, Society, Options)).

%!  society_update(+Society, +Agent, +Options:list) is det.
%
%   Replaces what Agent knows by constraints/1, revisables/1, observe/1 or cases/1, or
%   adds to its cases by more_cases(Lists). more_observations(Literals) adds to its last
%   case, or to that of case(Number). A new name adds an agent to a society that was
%   created without agents/1.

society_update(Society, Agent, Options) :-
    public_call(society_update/3, update_society(Society, Agent, Options)).

%!  society_revise(+Society, -Revision:list, +Options:list) is semidet.
%
%   As revise/2, starting from the populations of the last call.

society_revise(Society, Revision, Options) :-
    public_call(society_revise/3, revise_society(Society, Revision, Options)).

%!  society_free(+Society) is det.
%
%   Releases Society without waiting for garbage collection.

society_free(Society) :-
    public_call(society_free/1, lamarck_core:society_free(Society)).

%!  holds(:Literal) is nondet.
%!  holds(:Literal, +Options:list) is nondet.
%
%   Literal is in the well-founded model (WFSXp) of the calling module. It is `L`, `-L`,
%   `not L`, or `false`, which holds if the model is contradictory. The instances of `L`
%   come in standard order, and a variable under `not` means that no instance holds.
%   Semidet if Literal is ground. It may also be a comparison with value/1 or sum/2, or ask
%   about a quantity by `Quantity = Number` or between(Low, High, Quantity). Options:
%
%     - observe(+Literals)
%       These observations hold.
%     - revision(+Revisables)
%       These revisables hold.
%     - revise_to(+Value)
%       With `undefined`, they are undefined instead.
%     - tolerate(+Cost)
%       As for revise/2. Unobservables take values that fit at the least cost.
%     - in(+Which)
%       Literal holds under `every`, or `some`, minimal revision that has those revisables, with
%       every, or some, fitting value of what is unobserved. Fails if there is no revision. With
%       this it also takes cases/1, minimal/1 and time_limit/1, as revision/2 does.

holds(Literal) :-
    holds(Literal, []).

holds(Qualified, Options) :-
    strip_module(Qualified, Module, Literal),
    public_call(holds/2, literal_holds(Module, Literal, Options)).

%!  support_set(:Literal, -Set:list, +Options:list) is nondet.
%
%   Set is each support set of the ground Literal, once: the sorted assumptions, `R` or
%   `not R` for revisables R, that one derivation rests on, and the values chosen for
%   unobservables. Literal holds wherever Set does. Fails if it does not hold. Takes cases/1,
%   and the options of holds/2 but in/1.

support_set(Qualified, Set, Options) :-
    strip_module(Qualified, Module, Literal),
    public_call(support_set/3, literal_support(Module, Literal, Set, Options)).

%!  removal_set(:Literal, -Set:list, +Options:list) is nondet.
%
%   Set is each minimal set of assumptions that has a member in every support set of
%   Literal, smallest first. Takes the options of support_set/3.

removal_set(Qualified, Set, Options) :-
    strip_module(Qualified, Module, Literal),
    public_call(removal_set/3, literal_removal(Module, Literal, Set, Options)).

%!  why(:Literal) is semidet.
%!  why(:Literal, +Options:list) is semidet.
%
%   Prints a derivation of the ground Literal, such as `false`, with the file and line of
%   each rule. If Literal does not hold, prints what holds instead, and fails. Takes the
%   options of derivation/3, by default with depth(16) and nodes(60).

why(Literal) :-
    why(Literal, []).

why(Qualified, Options) :-
    strip_module(Qualified, Module, Literal),
    public_call(why/2, print_derivation(Module, Literal, Options)).

%!  derivation(:Literal, -Tree, +Options:list) is semidet.
%
%   Tree is because(Literal, Reason, Trees), what why/2 prints. Reason is one of:
%
%     - rule(Source)
%       Trees are its body. Source is File:Line or `unknown`.
%     - blocked(Sources)
%       Literal is a default negation, and each of Trees blocks the rule at that source.
%     - revised, unrevised, observed, unobserved
%       A revisable or an observable, or its default negation.
%     - chosen
%       The value of an unobservable or a quantity, chosen to fit.
%     - numbers(Left, Right)
%       A comparison, with the values of its two sides.
%     - coherence, count, clash, violation
%       By the explicit negation, by instances, by `L` with `-L`, by a constraint.
%     - shared, unfounded
%       It is derived elsewhere in the tree; for the second, in a loop with its parent.
%     - folded
%       Its premises are cut off. Where only some are, Trees ends in more(Count).
%
%   Takes the options of support_set/3, uses the first case in which Literal holds, and:
%
%     - depth(+Levels), nodes(+Count)
%       Limits on the tree, by default `inf`.

derivation(Qualified, Tree, Options) :-
    strip_module(Qualified, Module, Literal),
    public_call(derivation/3, literal_derivation(Module, Literal, Tree, Options)).

%!  draw_derivation(:Literal, +File, +Options:list) is semidet.
%
%   As why/2, but draws in File, by default with nodes(80). The extension names the format:
%   `svg`, `png`, `pdf`, `jpg`, `eps` or `ps` through Graphviz, or `dot` without it.

draw_derivation(Qualified, File, Options) :-
    strip_module(Qualified, Module, Literal),
    public_call(draw_derivation/3, draw_literal(Module, Literal, File, Options)).

%!  suspects(-Ranked:list(pair), +Options:list) is semidet.
%
%   Ranked has Revisable-Share, largest first. Share is the part of the best minimal
%   revisions that have Revisable, each weighing exp(-Cost). It is no posterior probability.
%   Fails if there is no revision. Takes observe/1, cases/1, revision/1, tolerate/1,
%   revise_to/1, seed/1, time_limit/1 and:
%
%     - slack(+Cost)
%       The best cost at most this much more than the cheapest. The default is 0 if all
%       costs are plain and equal, else log(100).
%     - limit(+Count)
%       Weigh only so many, cheapest first.
%     - report(-Dict)
%       Has the number of `revisions`, and the `method`: `exact`, `estimate` if they were
%       sampled, or `partial` if a limit cut their listing short.

suspects(Qualified, Options) :-
    strip_module(Qualified, Module, Ranked),
    public_call(suspects/2, rank_suspects(Module, Ranked, Options)).

%!  next_probe(-Probe:dict, +Options:list) is semidet.
%
%   Probe is the observation that is expected to tell the best revisions apart best. It
%   has the `outcomes` as Observation-Chance, the number of the `case` to make it in, the
%   expected `gain` in bits, and its `cost`. Fails if no observation tells them apart.
%   Observables that differ only in sign, or in the last of several arguments, are outcomes of
%   one probe. A revisable that has a prior and is in none of those revisions is noise, and so
%   is a tolerable constraint. Takes the options of suspects/2, and:
%
%     - probes(+Probes)
%       Only these, each a list of outcomes or one observable that is seen or not, or
%       `Quantity = _`, whose outcomes are values and intervals.
%     - skip(+Patterns)
%       No probe with an outcome that unifies with one of these.
%     - costs(+Pairs)
%       Each is Pattern-Cost, and the default is 1. The best gain for its cost wins.
%
%   @error instantiation_error if the outcomes of an observable cannot be listed.

next_probe(Qualified, Options) :-
    strip_module(Qualified, Module, Probe),
    public_call(next_probe/2, propose_probe(Module, Probe, Options)).

%!  at_least(+Count:integer, :Goal) is semidet.
%!  at_most(+Count:integer, :Goal) is semidet.
%!  exactly(+Count:integer, :Goal) is semidet.
%
%   So many distinct instances of Goal hold or, if it is a list, so many of its goals. Binds
%   nothing. In the body of a model's rule, Goal may depend on revisables and observables;
%   elsewhere it is a Prolog goal.
%
%   @error domain_error(count, _) if Goal is ground and Count is more than 1.

at_least(Count, Goal) :-
    counted(at_least(Count), Goal).

at_most(Count, Goal) :-
    counted(at_most(Count), Goal).

exactly(Count, Goal) :-
    counted(exactly(Count), Goal).

:- lamarck_options:declare_options.

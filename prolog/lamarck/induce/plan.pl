:- module(lamarck_induce_plan,
          [ plan/5                      % +Settings, +Rows, +Columns, +Classes, -Plan
          ]).
:- use_module('../runtime/suggestions').
:- use_module('../ranks', [rank/2]).
:- use_module('../table/table', [reading_options/1]).
:- use_module(conditions, [value_spelt_as/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3, numlist/3]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).

/** <module> From options to what c/rules/ is to do

Every method is the same three steps: agents get samples, each learns conjuncts, and
these are made into one list.
*/

:- multifile lamarck_options:option/3, lamarck_options:accepts/2.

lamarck_options:option(columns, list, none).
lamarck_options:option(class_weights, (list;oneof([balanced])), []).
lamarck_options:option(max_rules, between(1, 100000), none).
lamarck_options:option(max_conditions, between(1, 100000), 16).
lamarck_options:option(parsimony, between(0.0, 1000.0), 1).
lamarck_options:option(method, oneof([dls, concept, group, cooperative, pls, ga]), dls).
lamarck_options:option(synthesis, oneof([lists, conjuncts]), lists).
lamarck_options:option(ratio, between(1.0e-9, 1.0), none).
lamarck_options:option(significance, between(0.0, 1000.0), 0.8).
lamarck_options:option(diversity, list, none).
lamarck_options:option(folds, between(2, 1000000), none).

lamarck_options:accepts(learn_rules/3, [report|Names]) :-
    learning_options(Names).
lamarck_options:accepts(cross_validate/3, [folds|Names]) :-
    learning_options(Names).

%!  learning_options(-Names:list) is det.

learning_options(Names) :-
    reading_options(Reading),
    append(Reading,
           [ columns, ignore, class_weights, max_rules, max_conditions, parsimony, method,
             synthesis, ratio, significance, diversity, agents=none, population=1,
             generations=none, crossover=0.7, mutation=none, lamarck=1, seed, threads, time_limit
           ],
           Names).

%!  method(?Method, ?Learner, ?Arrangement, ?Synthesis) is nondet.
%
%   Arrangement tells what the agents get: all rows for one agent (`alone`), all rows
%   for several that work on each example together (`together`), or a sample each.

method(concept,     cover,  alone,    union).
method(group,       cover,  together, union).
method(cooperative, cover,  apart,    union).
method(pls,         pls,    alone,    union).
method(ga,          random, apart,    genetic).
method(dls,         pls,    apart,    genetic).

%!  breeding(+Synthesis:atom, +Rows:positive_integer, -Generations, -Mutation) is det.
%
%   The defaults that depend on the synthesis. A small table can afford a longer search.

breeding(lists, Rows, Generations, 0.2) :-
    Generations is max(2, min(32, 10_000_000 // Rows^2)).
breeding(conjuncts, _, 100, 0.01).
breeding(union, _, 0, 0).

%!  plan(+Settings:dict, +Rows:positive_integer, +Columns:list(nonneg), +Classes:list, -Plan) is det.
%
%   Plan is what rules_induce/5 takes, to learn Classes from Columns.

plan(Settings, Rows, Columns, Classes,
     plan(Goal, Agents, Breeding, run(Seed, Threads, Limit))) :-
    _{method:Method, seed:Seed, threads:Wanted, time_limit:Limit} :< Settings,
    once(method(Method, Learner, Arrangement, Kind)),
    goal(Settings, Columns, Classes, Goal),
    (   Kind == genetic
    ->  get_dict(synthesis, Settings, Synthesis)
    ;   Synthesis = Kind
    ),
    agents(Settings, Learner, Arrangement, Synthesis, Agents),
    synthesis(Settings, Synthesis, Rows, Breeding),
    current_prolog_flag(cpu_count, Cores),
    given_or(Wanted, Cores, Threads).

%!  given_or(+Given, +Default, -Value) is det.

given_or(Given, Default, Value) :-
    (   Given == none
    ->  Value = Default
    ;   Value = Given
    ).

%!  goal(+Settings:dict, +Columns:list(nonneg), +Classes:list, -Goal) is det.

goal(Settings, Columns, Classes, goal(Columns, Weights, Rules, Conditions, Parsimony)) :-
    _{class_weights:Stated, max_rules:MaxRules, max_conditions:MaxConditions,
      parsimony:Parsimony} :< Settings,
    given_or(MaxRules, 1000, Most),
    Rules is Most - 1,
    Conditions is min(MaxConditions, 16),
    (   Stated == balanced
    ->  Weights = balanced
    ;   Stated == []
    ->  Weights = weights([], [])
    ;   findall(Pair, ( member(Entry, Stated), class_weight(Classes, Entry, Pair) ), Pairs),
        sort(1, @<, Pairs, Distinct),
        pairs_keys_values(Distinct, Weighted, Numbers),
        Weights = weights(Weighted, Numbers)
    ).

%!  class_weight(+Classes:list, +Entry, -Pair:pair) is det.

class_weight(Classes, Entry, Class-Weight) :-
    (   nonvar(Entry),
        Entry = (Named = Weight)
    ->  true
    ;   must_be(pair, Entry),
        Entry = Named-Weight
    ),
    must_be(atomic, Named),
    must_be(number, Weight),
    (   Weight >= 1.0e-9,
        Weight =< 1.0e9
    ->  true
    ;   throw(error(domain_error(between(1.0e-9, 1.0e9), Weight), context(_, 'as a class weight')))
    ),
    (   member(Class, Classes),
        value_spelt_as(Class, Named)
    ->  true
    ;   nearest(Named, Classes, Nearest)
    ->  format(atom(Hint), 'did you mean ~q?', [Nearest]),
        throw(error(existence_error(class, Named), context(_, Hint)))
    ;   format(atom(Hint), 'the classes are ~q', [Classes]),
        throw(error(existence_error(class, Named), context(_, Hint)))
    ).

%!  agents(+Settings:dict, +Learner:atom, +Arrangement:atom, +Synthesis:atom, -Agents) is det.
%
%   There is an agent on each rank at least, or that rank's rows would have no say. The
%   paper's ratio is one over the number of agents; a ratio of 0 leaves it to c/rules/.

agents(Settings, Learner, Arrangement, Synthesis,
       agents(Learner, Views, Ratio, Significance, Voices)) :-
    _{agents:Wanted, diversity:Diversity, ratio:Given, significance:Significance} :< Settings,
    given_or(Wanted, 4, Count),
    must_be_count(Count),
    rank(_, Ranks),
    (   Arrangement == together
    ->  Voices = Count
    ;   Voices = 1
    ),
    (   Arrangement \== apart
    ->  distinct_views(Ranks, Views),
        given_or(Given, 1, Ratio)
    ;   views(Diversity, Count, Ranks, Views),
        (   Synthesis == lists
        ->  given_or(Given, 0, Ratio)
        ;   length(Views, Size),
            Share is 1 / ceiling(Size / Ranks),
            given_or(Given, Share, Ratio)
        )
    ).

%!  must_be_count(@Count) is det.

must_be_count(Count) :-
    (   \+ integer(Count)
    ->  must_be(integer, Count)
    ;   between(1, 4096, Count)
    ->  true
    ;   throw(error(domain_error(between(1, 4096), Count), context(_, 'as a number of agents')))
    ).

%!  views(+Diversity, +Count:positive_integer, +Ranks:positive_integer, -Views:list) is det.
%
%   Agents with the same view get the same sample.

views(Diversity, Count, Ranks, Views) :-
    (   ( Diversity == none ; Diversity == [] )
    ->  Size is max(Count, Ranks),
        distinct_views(Size, Views)
    ;   findall(View,
                ( nth0(View, Diversity, Alike),
                  must_be_count(Alike),
                  between(1, Alike, _)
                ),
                Views),
        length(Views, Size),
        must_be_count(Size)
    ).

%!  distinct_views(+Count:positive_integer, -Views:list(nonneg)) is det.

distinct_views(Count, Views) :-
    Last is Count - 1,
    numlist(0, Last, Views).

%!  synthesis(+Settings:dict, +Synthesis:atom, +Rows:positive_integer, -Breeding) is det.

synthesis(Settings, Synthesis, Rows,
          synthesis(Synthesis, Population, Generations, Crossover, Mutation, Lamarck)) :-
    _{population:Population, generations:GivenGenerations, crossover:Crossover,
      mutation:GivenMutation, lamarck:Lamarck} :< Settings,
    breeding(Synthesis, Rows, UsualGenerations, UsualMutation),
    given_or(GivenGenerations, UsualGenerations, Generations),
    given_or(GivenMutation, UsualMutation, Mutation).

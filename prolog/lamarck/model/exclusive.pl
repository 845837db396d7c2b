:- module(lamarck_exclusive, [exclusive_groups/3]).
:- use_module('../runtime/core', []).
:- use_module(binding, [declarations_cut_short/2, declarations_enumerate/3]).
:- use_module(costs, [stated_cost/2]).
:- use_module(group_errors, []).
:- use_module(inputs).
:- use_module(pattern_code).
:- use_module(pattern_index).
:- use_module(patterns).
:- use_module(predicates).
:- use_module(reading).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).

/** <module> Groups of revisables, or of unobservables, of which at most one holds

Each distinct answer of exclusive/1 is a _group_, group(Number, Pattern, Source), and they are numbered
in the order in which they are declared. An Index of their patterns (pattern_index.pl) gives the
numbers of a literal's groups.

The members of a group are not independent. With priors they are the values of one variable, whose
further value, that none holds, has the chance that they leave. So a member costs ln(P(none) / P(it)).
*/

%!  rounding(-Chance:float) is det.
%
%   Chances that differ by less are equal, as 0.4 is to 1 - 0.2 - 0.4.

rounding(1.0e-12).

%!  exclusive_groups(+Genes:list(integer), +Unobservables:list(integer), -Constraints:list(pair)) is det.
%
%   Constraints has Head-Members for each group with two or more of these inputs. The Genes that have
%   a prior get their costs within their groups.

exclusive_groups(Genes, Unobservables, Constraints) :-
    read_patterns(exclusive),
    findall(Pattern-Source, pattern(exclusive, Pattern, _, _, Source), Answers),
    check_patterns(Answers),
    append(Genes, Unobservables, Inputs),
    with_index(Index,
               ( indexed(Answers, 0, Index, Groups),
                 maplist(check_one_kind, Groups),
                 weigh_groups(Groups, Index),
                 reached_members(Inputs, Index, Groups, Members)
               )),
    maplist(admit_members, Members),
    findall(false(exclusive(Pattern))-Literals,
            ( member(group(_, Pattern, _)-Items, Members),
              Items = [_, _|_],
              pairs_keys(Items, Literals)
            ),
            Constraints).

%!  check_patterns(+Answers:list(pair)) is det.
%
%   Some answer of each clause must match an input. Others need not, as for a part that has no modes.

check_patterns(Answers) :-
    forall(member(Pattern-Source, Answers), check_literal(Pattern, Source)),
    forall(( member(Pattern-Source, Answers),
             \+ noted(has_members(Source), _),
             literal_predicate(Pattern, Predicate, _),
             chosen_as(Predicate, Kind),
             may_match(Kind, Pattern)
           ),
           note(has_members(Source), true)),
    (   member(Pattern-Source, Answers),
        \+ noted(has_members(Source), _)
    ->  refuse_group(no_members, Pattern, Source)
    ;   true
    ).

%!  check_literal(@Pattern, +Source) is det.

check_literal(Pattern, Source) :-
    (   var(Pattern)
    ->  refuse(unbound(exclusive(Pattern)), Source)
    ;   literal_predicate(Pattern, _, Goal),
        \+ reserved(Goal)
    ->  true
    ;   refuse(type_error(objective_literal, Pattern), Source)
    ).

%!  may_match(+Kind:atom, @Pattern) is semidet.
%
%   A declaration that is written as a test cannot tell, and gets the benefit of the doubt.

may_match(Kind, Pattern) :-
    (   \+ \+ catch(declared(Kind, Pattern), error(_, _), true)
    ->  true
    ;   literal_predicate(Pattern, Predicate, Goal),
        \+ ground(Pattern),
        \+ declarations_enumerate(Kind, Predicate, Goal),
        \+ \+ ( declaration_clause(Kind, Pattern, _, _:Body, _), Body \== true )
    ).

%!  indexed(+Answers:list(pair), +Number:nonneg, +Index, -Groups:list) is det.

indexed([], _, _, []).
indexed([Pattern-Source|Answers], Number, Index, Groups) :-
    (   index_pattern(Index, Pattern, Number)
    ->  Groups = [group(Number, Pattern, Source)|Rest],
        Next is Number + 1,
        indexed(Answers, Next, Index, Rest)
    ;   indexed(Answers, Number, Index, Groups)
    ).

%!  by_group(+Groups:list, +Pairs:list(pair), -Grouped:list(pair)) is det.
%
%   Pairs are Number-Item. Grouped has Group-Items for each group that has some.

by_group(Groups, Pairs, Grouped) :-
    compound_name_arguments(Numbered, groups, Groups),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Lists),
    findall(Group-Items, ( member(Number-Items, Lists), Place is Number + 1, arg(Place, Numbered, Group) ),
            Grouped).

%!  check_one_kind(+Group) is det.

check_one_kind(group(_, Pattern, Source)) :-
    literal_predicate(Pattern, Predicate, _),
    (   chosen_as(Predicate, unobservable),
        chosen_as(Predicate, revisable),
        forall(chosen_as(Predicate, Kind), catch(declared(Kind, Pattern), error(_, _), fail))
    ->  refuse_group(mixed, Pattern, Source)
    ;   true
    ).

%!  weigh_groups(+Groups:list, +Index) is det.
%
%   Notes the weight of each declared member that has a prior, whether or not it has been reached.

weigh_groups(Groups, Index) :-
    findall(Predicate, ( member(group(_, Pattern, _), Groups), literal_predicate(Pattern, Predicate, _) ), All),
    sort(All, Predicates),
    findall(Number-Instance,
            (   member(Predicate, Predicates),
                listed_instance(Predicate, Index, Number, Instance)
            ;   member(group(Number, Pattern, _), Groups),
                asked_instance(Pattern, Instance)
            ),
            Pairs),
    by_group(Groups, Pairs, Instances),
    maplist(weigh_group, Instances).

%!  listed_instance(+Predicate, +Index, -Number:nonneg, -Instance:pair) is nondet.
%
%   Instance is Literal-Cost. A list is walked once for all groups, since it is there to spare a search.

listed_instance(Predicate, Index, Number, Literal-Cost) :-
    has_cost_form(Predicate, varies),
    lookup(revisable, Predicate, listed),
    predicate_literal(Predicate, _, Literal),
    listed_literal(revisable, Literal, Cost),
    index_match(Index, Literal, Number).

%!  asked_instance(@Pattern, -Instance:pair) is nondet.
%
%   Where the declarations cannot list the instances, there are none.

asked_instance(Pattern, Instance) :-
    literal_predicate(Pattern, Predicate, Goal),
    has_cost_form(Predicate, varies),
    \+ lookup(revisable, Predicate, listed),
    \+ declarations_cut_short(Predicate, Goal),
    catch(findall(Pattern-Cost, declared(revisable, Pattern, Cost), Instances), error(instantiation_error, _), fail),
    forall(member(Literal-_, Instances), ground(Literal)),
    member(Instance, Instances).

%!  weigh_group(+Instances:pair) is det.
%
%   Of several costs of a literal, the first counts.

weigh_group(Group-Instances) :-
    Group = group(_, Pattern, Source),
    sort(1, @<, Instances, Distinct),
    findall(Literal-Prior,
            ( member(Literal-Cost, Distinct), member_prior(Literal, Cost, Group, Prior), Prior > 0 ),
            Priors),
    findall(Prior, member(_-Prior, Priors), Chances),
    sum_list(Chances, Sum),
    rounding(Rounding),
    (   Sum > 1 - Rounding
    ->  refuse_group(priors(Sum), Pattern, Source)
    ;   None is 1 - Sum,
        maplist(weigh_member(Group, None), Priors)
    ).

%!  member_prior(+Literal, @Cost, +Group, -Prior:number) is det.
%
%   Prior is the chance that Literal holds, or 0 if none is stated. One that starts true by its prior
%   alone is refused with the sum, as too likely.

member_prior(Literal, Cost, group(_, Pattern, Source), Prior) :-
    declared_weight(Cost, Literal, Start, _, Change),
    (   Start == false
    ->  Prior = Change
    ;   stated_cost(Cost, Stated),
        Stated == Cost
    ->  Prior is 1 - Change
    ;   refuse_group(starts_true(Literal), Pattern, Source)
    ).

%!  weigh_member(+Group, +None:number, +Member:pair) is det.

weigh_member(group(_, Pattern, Source), None, Literal-Prior) :-
    rounding(Rounding),
    (   Prior > None + Rounding
    ->  refuse_group(likelier(Literal, Prior, None), Pattern, Source)
    ;   noted(member_weight(Literal), weight(_, _, Other))
    ->  refuse_group(shared(Literal, Other), Pattern, Source)
    ;   ( Prior > None - Rounding -> Cost = 0 ; Cost is log(None) - log(Prior) ),
        note(member_weight(Literal), weight(Cost, Prior, Pattern))
    ).

%!  reached_members(+Inputs:list(integer), +Index, +Groups:list, -Members:list(pair)) is det.
%
%   Members has Group-Items, and an item is Input-Literal.

reached_members(Inputs, Index, Groups, Members) :-
    findall(Number-(Input-Literal),
            ( member(Input, Inputs),
              lamarck_core:subgoal_term(Input, Stored),
              ( Stored = '$withdrawal'(Change) -> Change = not(Literal) ; Literal = Stored ),
              index_match(Index, Literal, Number)
            ),
            Pairs),
    by_group(Groups, Pairs, Members).

%!  admit_members(+Members:pair) is det.
%
%   Gives the genes their weights. Where the declarations could not list the instances, what is wrong
%   with a group shows only in those that are reached.

admit_members(Group-Items) :-
    Group = group(_, Pattern, Source),
    literal_predicate(Pattern, Predicate, _),
    (   chosen_as(Predicate, unobservable),
        chosen_as(Predicate, revisable),
        forall(chosen_as(Predicate, Kind), ( member(_-Literal, Items), declared(Kind, Literal) ))
    ->  refuse_group(mixed, Pattern, Source)
    ;   has_cost_form(Predicate, varies)
    ->  maplist(weigh_gene(Group), Items)
    ;   true
    ).

%!  weigh_gene(+Group, +Item:pair) is det.

weigh_gene(Group, Input-Literal) :-
    Group = group(_, Pattern, Source),
    (   noted(member_weight(Literal), weight(Number, Prior, Own)),
        Own =@= Pattern
    ->  lamarck_core:grounding_weigh(Input, Number, Prior)
    ;   first_cost(Literal, Cost),
        member_prior(Literal, Cost, Group, Prior),
        Prior > 0
    ->  refuse(unbound(group(Pattern)), Source)
    ;   true
    ).

%!  first_cost(+Literal, -Cost) is semidet.

first_cost(Literal, Cost) :-
    literal_predicate(Literal, Predicate, _),
    (   lookup(revisable, Predicate, listed)
    ->  once(listed_literal(revisable, Literal, Cost))
    ;   once(declared(revisable, Literal, Cost))
    ).

%!  refuse_group(+Fault, @Pattern, +Source) is det.

refuse_group(Fault, Pattern, Source) :-
    refuse(domain_error(exclusive_group(Fault), Pattern), Source).

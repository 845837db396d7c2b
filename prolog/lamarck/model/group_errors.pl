:- module(lamarck_group_errors, []).
:- use_module('../runtime/terms').

/** <module> What is said when an exclusive group is wrong */

:- multifile prolog:error_message//1.

prolog:error_message(domain_error(exclusive_group(Fault), Pattern)) -->
    { shown(exclusive(Pattern), Shown) },
    group_fault(Fault, Shown).

%!  group_fault(+Fault, +Declaration:string)// is det.

group_fault(no_members, Declaration) -->
    [ '~w matches no revisable and no unobservable. Declare its instances as one or the other;'-[Declaration],
      nl,
      'to keep other literals apart, write a constraint with at_least(2, ...).'
    ].
group_fault(mixed, Declaration) -->
    [ '~w matches both revisables and unobservables. Give each kind a pattern of its own,'-[Declaration], nl,
      'or write a constraint with at_least(2, ...).'
    ].
group_fault(starts_true(Literal), Declaration) -->
    { shown(Literal, Shown) },
    [ '~w matches ~w, which holds until it is revised. Leave the usual value out of the'-[Declaration, Shown], nl,
      'group, and give it a rule by which it holds when no member does.'
    ].
group_fault(priors(Sum), Declaration) -->
    [ 'The priors in ~w add up to ~6g, which leaves no chance that none holds. Lower them, or'-[Declaration, Sum],
      nl,
      'leave the usual value out of the group, and give it a rule by which it holds when no member does.'
    ].
group_fault(likelier(Literal, Prior, None), Declaration) -->
    { shown(Literal, Shown) },
    [ 'In ~w, ~w is likelier (~6g) than that none holds (~6g). Lower the priors, or'-
      [Declaration, Shown, Prior, None], nl,
      'leave the usual value out of the group, and give it a rule by which it holds when no member does.'
    ].
group_fault(shared(Literal, Pattern), Declaration) -->
    { shown(Literal, Shown), shown(exclusive(Pattern), Other) },
    [ '~w has a prior, and is in both ~w and ~w, so its cost is not defined.'-[Shown, Other, Declaration], nl,
      'Give it a number for a cost, or write one of the groups as a constraint with at_least(2, ...).'
    ].

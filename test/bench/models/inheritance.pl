% The fewest links of a taxonomy to distrust, so that no class both has and lacks a trait.

revisable(doubted(Class, Parent)) :- kind_of(Class, Parent).

has(Class, Trait) :- stated(Class, Trait).
has(Class, Trait) :-
    kind_of(Class, Parent), has(Parent, Trait), not doubted(Class, Parent), not denied(Class, Trait).

-has(Class, Trait) :- denied(Class, Trait).
-has(Class, Trait) :-
    kind_of(Class, Parent), -has(Parent, Trait), not doubted(Class, Parent), not stated(Class, Trait).

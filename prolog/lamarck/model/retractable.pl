:- module(lamarck_retractable,
          [ note_retractable/3,         % @Head, +Home, +Source
            retraction_code/5,          % +Predicate, +Tree, +Source, -Code, -Literals
            unless_retracted/3,         % +Predicate, +Source, -Literals
            retractable_clause/3,       % @Clause, -Predicate, -Source
            clause_like/2               % @Clause, -Other
          ]).
:- use_module('../runtime/core', []).
:- use_module(body, [parsed/3]).
:- use_module(expansion, [model_head/1, unnamed/1]).
:- use_module(patterns).
:- use_module(predicates).
:- use_module(reading).
:- use_module(trees).

/** <module> Clauses that a revision may withdraw

A clause whose head is an instance of a declared pattern has one gene, retract(Clause), and each of
its ground rules ends in the negation of that. Clauses that are variants share their gene. Whether a
clause is retractable is asked when it first gives a rule, so that those of a large table cost nothing
until they are reached.
*/

%!  note_retractable(@Head, +Home:atom, +Source) is det.
%
%   The declaration Source in the module Home is about the predicate that Head is there.

note_retractable(Head, Home, Source) :-
    (   ( var(Head) ; Head = -(Goal), var(Goal) )
    ->  refuse(unbound(retractable(Head)), Source)
    ;   head_predicate(Head, Home, Source, Predicate)
    ->  declare_predicate(retractable, Predicate),
        note(retractable_by(Home, Predicate), true)
    ;   refuse(type_error(clause_head, Head), Source)
    ).

%!  head_predicate(+Head, +Home:atom, +Source, -Predicate) is semidet.

head_predicate(Head, Home, Source, Predicate) :-
    (   constraint_head(Head, _)
    ->  constraints_predicate(Predicate)
    ;   callable(Head),
        ( Head = -(Goal) -> callable(Goal) ; Goal = Head ),
        \+ reserved(Goal),
        \+ model_head(Goal),
        parsed(Home:Head, Source, Tree),
        Tree = call(Predicate, _)
    ).

%!  constraint_head(?Written, ?Stored) is nondet.

constraint_head(false, Stored) :-
    unnamed(Stored).
constraint_head(false(Name), false(Name)).
constraint_head(ic(Literals), ic(Literals)).

%!  retraction_code(+Predicate, +Tree, +Source, -Code, -Literals:list) is det.
%
%   Code binds Literals to what ends a ground rule of the clause Source, whose body is Tree. A cut
%   would hide the later clauses even when its own has been withdrawn.

retraction_code(Predicate, Tree, Source, lamarck_retractable:unless_retracted(Predicate, Source, Literals),
                Literals) :-
    (   prunes(Tree),
        retraction(Predicate, Source, Clause, _, _)
    ->  refuse(permission_error(run, dependent_goal, retract(Clause)), Source)
    ;   true
    ).

%!  prunes(+Tree) is semidet.

prunes(Tree) :-
    (   Tree == cut
    ;   Tree \= opaque(_, _),
        subtree(Tree, Part, positive),
        prunes(Part)
    ),
    !.

%!  unless_retracted(+Predicate, +Source, -Literals:list(integer)) is det.
%
%   Literals say that the clause Source has not been withdrawn, and are none if it cannot be.

unless_retracted(Predicate, Source, Literals) :-
    (   noted(kept(Source), Kept)
    ->  true
    ;   (   retraction(Predicate, Source, Clause, Number, Prior)
        ->  lamarck_core:subgoal_withdrawal(retract(Clause), Number, Prior, Kept)
        ;   Kept = always
        ),
        note(kept(Source), Kept)
    ),
    ( Kept == always -> Literals = [] ; Literals = [Kept] ).

%!  retraction(+Predicate, +Source, -Clause, -Number:number, -Prior:number) is semidet.
%
%   The clause Source of Predicate may be withdrawn, with that weight.

retraction(Predicate, Source, Clause, Number, Prior) :-
    written_clause(Source, Head, Clause),
    matched(retractable, Head, Cost, Home, Declaration),
    noted(retractable_by(Home, Predicate), _),
    !,
    checked_weight(Cost, retractable(Head, Cost), Declaration, Number, Prior).

%!  written_clause(+Source, -Head, -Clause) is det.
%
%   Clause has a module only if retract/1 would not find it from the model's. SWI-Prolog 10 qualifies
%   the body of a multifile clause, which the user did not.

written_clause(Source, Head, Clause) :-
    model_module(Model),
    clause_property(Source, predicate(Home:_)),
    clause(Home:Stored, StoredBody, Source),
    ( unnamed(Unnamed), Unnamed == Stored -> Head = false ; Head = Stored ),
    ( strip_module(Home:StoredBody, Home, Plain) -> Body = Plain ; Body = StoredBody ),
    ( Body == true -> Own = Head ; Own = (Head :- Body) ),
    (   ( Home == Model ; definition(Model, Stored, Home) )
    ->  Clause = Own
    ;   Clause = Home:Own
    ).

%!  retractable_clause(@Clause, -Predicate, -Source) is semidet.
%
%   Source is a clause of Predicate that may be withdrawn, and is a variant of Clause.

retractable_clause(Clause, Predicate, Source) :-
    clause_head(Clause, Head),
    clause_for(Head, Predicate, Source),
    retraction(Predicate, Source, Written, _, _),
    Written =@= Clause,
    !.

%!  clause_like(@Clause, -Other) is nondet.
%
%   Other may be withdrawn, and its head unifies with that of Clause.

clause_like(Clause, Other) :-
    clause_head(Clause, Head),
    clause_for(Head, Predicate, Source),
    retraction(Predicate, Source, Other, _, _).

%!  clause_head(@Clause, -Head) is semidet.
%
%   Head is a copy.

clause_head(Clause, Head) :-
    copy_term_nat(Clause, Copy),
    strip_module(Copy, _, Plain),
    ( subsumes_term((_ :- _), Plain) -> arg(1, Plain, Head) ; Head = Plain ),
    callable(Head).

%!  clause_for(+Head, -Predicate, -Source) is nondet.

clause_for(Head, Predicate, Source) :-
    (   constraint_head(Head, Stored)
    ->  constraints_predicate(Predicate),
        retractable_predicate(Predicate),
        declaring_home(Stored, Home),
        clause(Home:Stored, _, Source)
    ;   literal_predicate(Head, pred(Sign, _, Name, Arity), Goal),
        Predicate = pred(Sign, _, Name, Arity),
        declared_predicate(retractable, Predicate),
        predicate_clause(Predicate, Goal, _, Source)
    ).

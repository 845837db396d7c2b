:- module(lamarck_translation,
          [ prolog_code/3,              % +Goal, +Source, -Code
            ground_goal/2,              % +Goal, -Table
            prepare/1,                  % +Predicate
            run_tree/3                  % +Tree, +Source, -Literals
          ]).
:- use_module(body).
:- use_module(classes).
:- use_module(names).
:- use_module(predicates).
:- use_module(reading).
:- use_module(redirection).
:- use_module(tabling).
:- use_module(inputs).
:- autoload(errors, [warn_missing/1, warn_once/2]).

/** <module> Translating clauses into the code that grounds them

A predicate `p` gets up to three predicates in the scratch module. 'rules p' takes
two further arguments, a table and the caller's source; it adds the ground rules of
its goal to that table, and fails. For `p(X) :- d(X), q(X), not r(X)` with a static
`d`, it is in outline

    'rules p'(X, Table, _) :-
        d(X), answer of q(X) as Q, negation of r(X) as R,
        add the rule p(X) :- Q, R to Table, fail.

'prolog p' answers a static goal as Prolog would. 'pair p' grounds a literal together
with its opposite. Where a negation or a count is over more than a literal, that
goal gets a table of its own, and stands for itself as an atom.

A context is in(Class, Source): the class of the clause, as in classes.pl, and its source.
*/

%!  prepare(+Predicate) is det.
%
%   Translates Predicate and all that it reaches, unless that has been done.

prepare(Predicate) :-
    classify(Predicate, New),
    forall(( '$member'(Each, New), noted(Each, Class) ), translate(Class, Each)).

%!  prepare_tree(+Tree) is det.

prepare_tree(Tree) :-
    forall(tree_use(Tree, call(Predicate, _), _), prepare(Predicate)).

%!  translate(+Class, +Predicate) is det.
%
%   A question about the opposite of a known predicate is no slip, and gets no warning.

translate(plain, Predicate) :-
    (   declared_elsewhere(Predicate, Kind, Home)
    ->  warn_once(Predicate, declared_elsewhere(Kind, Home))
    ;   true
    ).
translate(missing, Predicate) :-
    warn_missing(Predicate).
translate(copied, Predicate) :-
    forall(parsed_clause(Predicate, Goal, Tree, Source),
           ( code_head(prolog, Predicate, Goal, [], Head),
             redirected(Tree, Source, Code),
             add_code((Head :- Code))
           )).
translate(tabled(Leader), Predicate) :-
    translate_static(tabled(Leader), Predicate).
translate(loose(Leader), Predicate) :-
    translate_static(loose(Leader), Predicate).
translate(dependent, Predicate) :-
    predicate_literal(Predicate, Goal, Literal),
    code_head(rules, Predicate, Goal, [Table, Caller], Head),
    translate_pair(Predicate),
    pairing(Predicate, Goal, Caller, Pairing),
    forall(declared_as(Predicate, Kind),
           ( input_code(Kind, Literal, Table, Caller, Code),
             add_code((Head :- Code, Pairing))
           )),
    translate_rules(dependent, Predicate),
    (   ( declared_as(Predicate, _) ; \+ \+ parsed_clause(Predicate, _, _, _) )
    ->  true
    ;   add_code((Head :- fail)),
        (   ( Literal = false(_) ; noted(asked(Predicate), _), paired(Predicate, _) )
        ->  true
        ;   warn_missing(Predicate)
        )
    ).

%!  translate_static(+Class, +Predicate) is det.

translate_static(Class, Predicate) :-
    translate_rules(Class, Predicate),
    predicate_literal(Predicate, Goal, Literal),
    code_head(prolog, Predicate, Goal, [], Head),
    rules_goal(Predicate, Goal, Table, none, Rules),
    (   Class = tabled(Leader),
        noted(descends(Leader), bound(Position))
    ->  arg(Position, Goal, Argument),
        Predicate = pred(_, Module, _, _),
        direct(Module:Goal, Plain),
        add_code((Head :- ( is_list(Argument) ; ground(Argument) ), !, Plain))
    ;   true
    ),
    add_code((Head :- lamarck_tabling:solve(Literal, Table, Rules))).

%!  translate_rules(+Class, +Predicate) is det.

translate_rules(Class, Predicate) :-
    predicate_literal(Predicate, Goal, Literal),
    code_head(rules, Predicate, Goal, [Table, _], Head),
    pairing(Predicate, Goal, Source, Pairing),
    forall(parsed_clause(Predicate, Goal, Tree, Source),
           ( logic(Tree, in(Class, Source), Code, Literals, []),
             head_check(Literal, Source, Check),
             both(Code, Check, Body),
             add_code((Head :- Body, lamarck_tabling:rule(Table, Literal, Source, Literals), Pairing))
           )).

%!  head_check(+Literal, +Source, -Code) is det.
%
%   The name that the user gives to a constraint must be ground.

head_check(Literal, Source, Code) :-
    (   Literal = false(Name),
        \+ subsumes_term((false :- _), Name),
        \+ subsumes_term(ic(_), Name)
    ->  Code = (ground(Name) -> true ; lamarck_reading:refuse(unbound(Literal), Source))
    ;   Code = true
    ).

%!  both(+First, +Second, -Code) is det.

both(First, Second, Code) :-
    (   Second == true
    ->  Code = First
    ;   Code = (First, Second)
    ).

%!  pairing(+Predicate, ?Goal, ?Source, -Code) is det.
%
%   Code ends a clause of 'rules p'.

pairing(Predicate, Goal, Source, Code) :-
    (   paired(Predicate, _)
    ->  code_head(pair, Predicate, Goal, [Source], Pair),
        Code = (Pair, fail)
    ;   Code = fail
    ).

%!  translate_pair(+Predicate) is det.

translate_pair(Predicate) :-
    (   paired(Predicate, Opposite)
    ->  predicate_literal(Predicate, Goal, Literal),
        predicate_literal(Opposite, Goal, Contrary),
        rules_goal(Predicate, Goal, One, Source, Rules),
        rules_goal(Opposite, Goal, Other, Source, OtherRules),
        code_head(pair, Predicate, Goal, [Source], Head),
        (   Predicate = pred(+, _, _, _)
        ->  Sides = pair(Literal, One, Rules, Contrary, Other, OtherRules, Source)
        ;   Sides = pair(Contrary, Other, OtherRules, Literal, One, Rules, Source)
        ),
        add_code((Head :- (ground(Goal) -> true ; lamarck_reading:refuse(unbound(Literal), Source)),
                          lamarck_tabling:Sides))
    ;   true
    ).

%!  logic(+Tree, +Context, -Code, -Literals:list, ?Tail) is det.
%
%   Each solution of Code binds Literals to the body of a ground rule.

logic(true, _, true, Literals, Literals) :-
    !.
logic(and(A, B), Context, (First, Second), Literals, Tail) :-
    !,
    logic(A, Context, First, Literals, Middle),
    logic(B, Context, Second, Middle, Tail).
logic(Tree, Context, Code, Literals, Tail) :-
    (   residual(Tree, Context)
    ->  residue(Tree, Context, Code, Literals, Tail)
    ;   Context = in(_, Source),
        Literals = Tail,
        redirected(Tree, Source, Prolog),
        (   ( forall(tree_use(Tree, Used, _), harmless(Used)) ; tree_use(Tree, cut, _) )
        ->  Code = Prolog
        ;   Code = catch(Prolog, error(Formal, Place), lamarck_tabling:blame(Formal, Place, Source))
        )
    ).

%!  residual(+Tree, +Context) is semidet.
%
%   Tree leaves literals in the ground rule.

residual(Tree, in(Class, _)) :-
    tree_use(Tree, Used, Place),
    Place \== prolog,
    (   Used = call(Predicate, _)
    ->  noted(Predicate, Callee),
        ( Callee == dependent ; Callee = loose(_) ; Callee = tabled(_), Callee == Class )
    ;   Used = late(_),
        Class == dependent
    ),
    !.

%!  residue(+Tree, +Context, -Code, -Literals:list, ?Tail) is det.

residue(or(A, B), Context, (First ; Second), Literals, Tail) :-
    branch(A, Context, First, Literals, Tail),
    branch(B, Context, Second, Literals, Tail).
residue(if(Arrow, If, Then, Else), Context, (Guarded ; Second), Literals, Tail) :-
    logic(committed(If), Context, Condition, [], []),
    branch(Then, Context, First, Literals, Tail),
    branch(Else, Context, Second, Literals, Tail),
    Guarded =.. [Arrow, Condition, First].
residue(opaque(Tree, Term), Context, Head, Literals, Tail) :-
    helper_head(Tree-Term, [Literals, Tail], Head),
    \+ \+ ( logic(Tree, Context, Code, Literals, Tail),
            add_code((Head :- Code))
          ).
residue(late(Goal), in(_, Source), lamarck_translation:late_logic(Goal, Source, Literals, Tail),
        Literals, Tail).
residue(call(Predicate, Goal), Context, lamarck_tabling:positive(Mode, Key, Table, Rules, Literal),
        [Literal|Tail], Tail) :-
    table_for(call(Predicate, Goal), _, Context, table(Mode, Key, Table, Rules)).
residue(count(Test, Tree, Term), Context, Code, Literals, Tail) :-
    Context = in(_, Source),
    table_for(Tree, Term, Context, table(Mode, Key, Table, Rules)),
    Reach = lamarck_tabling:reach(Mode, Key, Table, Rules, Source),
    Count = lamarck_tabling:count(Test, Table, Source, Literals, Tail),
    (   Test == none
    ->  Code = lamarck_tabling:negative(Mode, Key, Table, Rules, Source, Literal),
        Literals = [Literal|Tail]
    ;   Tree = call(Predicate, _),
        has_rules(Predicate)
    ->  Code = (Reach, lamarck_reading:note(counted(Table), Source), Count)
    ;   Code = (Reach, Count)
    ).

%!  branch(+Tree, +Context, -Code, ?Literals:list, ?Tail) is det.

branch(Tree, Context, (Code, Literals = Own), Literals, Tail) :-
    logic(Tree, Context, Code, Own, Tail).

%!  table_for(+Tree, ?Term, +Context, -Description) is det.
%
%   Description is table(Mode, Key, Table, Rules): Rules fills the Table of the goal Key.

table_for(call(Predicate, Goal), _, in(Class, Source), table(Mode, Key, Table, Rules)) :-
    noted(Predicate, Callee),
    ( Callee == dependent ; compound(Callee) ),
    !,
    (   Callee == dependent
    ->  call_mode(dependent, Mode)
    ;   Callee == Class
    ->  call_mode(fixed, Mode)
    ;   call_mode(fixed_at_once, Mode)
    ),
    predicate_literal(Predicate, Goal, Key),
    rules_goal(Predicate, Goal, Table, Source, Rules).
table_for(Tree, Term, Context, table(Mode, Key, Table, Scratch:Head)) :-
    Context = in(Class, Source),
    goal_key(Tree, Term, Key),
    (   tree_use(Tree, Used, Place),
        (   Used = call(Predicate, _),
            noted(Predicate, Class)
        ;   Used = late(_),
            Place \== prolog,
            Class == dependent
        )
    ->  ( Class == dependent -> call_mode(dependent, Mode) ; call_mode(fixed, Mode) )
    ;   call_mode(fixed_at_once, Mode)
    ),
    scratch_module(Scratch),
    helper_head(Key, [Table], Head),
    \+ \+ ( logic(Tree, Context, Code, Literals, []),
            add_code((Head :- Code, lamarck_tabling:rule(Table, Key, Source, Literals), fail))
          ).

%!  goal_key(+Tree, +Term, -Key) is det.
%
%   Key is the goal as written, unless it could then be taken for a literal or a count.

goal_key(Tree, Module:Goal, Key) :-
    (   model_module(Model),
        Model == Module
    ->  Named = Goal
    ;   Named = Module:Goal
    ),
    (   ( Tree = late(_) ; Tree = count(Test, _, _), Test \== none )
    ->  Key = call(Named)
    ;   Key = Named
    ).

%!  late_tree(+Goal, +Source, -Tree) is det.

late_tree(Goal, Source, Tree) :-
    parsed(Goal, Source, Tree),
    (   Tree = late(_:Unknown)
    ->  refuse(unbound(Unknown), Source)
    ;   prepare_tree(Tree)
    ).

%!  prolog_code(+Goal, +Source, -Code) is det.
%
%   Code runs the qualified, static Goal.

prolog_code(Goal, Source, Scratch:Code) :-
    late_tree(Goal, Source, Tree),
    redirected(Tree, Source, Code),
    scratch_module(Scratch).

%!  late_prolog(+Goal, +Source) is nondet.

late_prolog(Goal, Source) :-
    prolog_code(Goal, Source, Code),
    call(Code).

%!  late_logic(+Goal, +Source, -Literals:list, ?Tail) is nondet.

late_logic(Goal, Source, Literals, Tail) :-
    late_tree(Goal, Source, Tree),
    run_tree(Tree, Source, Own),
    '$append'(Own, Tail, Literals).

%!  run_tree(+Tree, +Source, -Literals:list) is nondet.
%
%   Grounds a body whose predicates have been prepared, as part of some table's clause.

run_tree(Tree, Source, Literals) :-
    residue(opaque(Tree, []), in(dependent, Source), Code, Literals, []),
    scratch_module(Scratch),
    call(Scratch:Code).

%!  ground_goal(+Goal, -Table:integer) is det.
%
%   Completes the Table of a Goal of the model.

ground_goal(Goal, Table) :-
    model_module(Model),
    late_tree(Model:Goal, none, Tree),
    table_for(Tree, Model:Goal, in(dependent, none), table(Mode, Key, Table, Rules)),
    lamarck_tabling:reach(Mode, Key, Table, Rules, none).

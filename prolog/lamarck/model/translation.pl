:- module(lamarck_translation,
          [ start_translation/0,
            prepare/1,                  % +Predicate
            prolog_code/3,              % +Goal, +Source, -Code
            ground_goal/2,              % +Goal, -Table
            ground_tree/2               % +Tree, +Source
          ]).
:- use_module('../runtime/host').
:- use_module('../runtime/terms', [occurs_in/2]).
:- use_module(body).
:- use_module(changes, [state_check/4]).
:- use_module(classes).
:- use_module(inputs).
:- use_module(names).
:- use_module(ordering).
:- use_module(parts).
:- use_module(predicates).
:- use_module(reading).
:- use_module(recursion, [note_generator/1, order_shows/0]).
:- use_module(redirection).
:- use_module(residue).
:- use_module(retractable, [retraction_code/5]).
:- use_module(spelling).
:- use_module(tabling).
:- use_module(trees).
:- use_module(unfolding).
:- use_module(user_tables, [tabled_copy/3]).
:- use_module(waiting, [guarded_clause/4]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2]).
:- autoload(comparisons, [compared/6]).
:- autoload(library(wfs), [call_delays/2]).

/** <module> Translating predicates into the code that grounds them

A predicate `p` gets up to four predicates in the scratch module. 'rules p' takes two further
arguments, a table and the caller's source; it adds the ground rules of its goal to that table, and
fails. For `p(X) :- d(X), q(X), not r(X)` with a static `d`, it is in outline

    'rules p'(X, Table, _) :-
        d(X), answer of q(X) as Q, negation of r(X) as R,
        add the rule p(X) :- Q, R to Table, fail.

'prolog p' answers a static goal when Prolog calls it, for which 'clauses p' may hold a copy of its
clauses. 'pair p' grounds a literal together with its opposite.

A goal that is known only when it runs, or whose order is, is translated then.
*/

:- public late_prolog/2, late_logic/4, late_condition/6, replan/5, late_table/4, late_comparison/6, delays/2, moded/3.

%!  start_translation is det.
%
%   Gives the scratch module the predicates by which translated code comes back here.

start_translation :-
    forall(member(Head, [ late_prolog(_, _), late_logic(_, _, _, _), late_condition(_, _, _, _, _, _),
                          replan(_, _, _, _, _), late_table(_, _, _, _), late_comparison(_, _, _, _, _, _)
                        ]),
           add_code((Head :- lamarck_translation:Head))).

%!  prepare(+Predicate) is det.
%
%   Translates Predicate and all that it reaches, unless that has been done.

prepare(Predicate) :-
    classify(Predicate, New),
    find_parts(New),
    forall(( member(Each, New), predicate_class(Each, Class) ), translate(Class, Each)).

%!  translate(+Class, +Predicate) is det.

translate(plain, _).
translate(missing, Predicate) :-
    suspect_predicate(Predicate).
translate(copied, Predicate) :-
    copy_predicate(prolog, Predicate).
translate(tabled(Leader), Predicate) :-
    translate_static(tabled(Leader), Predicate).
translate(loose(Leader), Predicate) :-
    translate_static(loose(Leader), Predicate).
translate(dependent, Predicate) :-
    predicate_literal(Predicate, Goal, Literal),
    code_head(rules, Predicate, Goal, [Table, Caller], Head),
    forall(state_check(call(Predicate, Goal), Literal, Caller, Check),  % the rules may have been put off
           add_code((Head :- Check, fail))),
    translate_pair(Predicate),
    pairing(Predicate, Goal, Caller, Pairing),
    forall(declared_as(Predicate, Kind),
           ( input_code(Kind, Predicate, Goal, Table, Caller, Code),
             add_code((Head :- Code, Pairing))
           )),
    (   retractable_predicate(Predicate),
        only_facts(Predicate)
    ->  translate_table(Predicate)
    ;   translate_rules(dependent, Predicate)
    ),
    (   ( declared_as(Predicate, _) ; \+ \+ parsed_clause(Predicate, _, _, _) )
    ->  true
    ;   add_code((Head :- fail)),
        suspect_predicate(Predicate)
    ).

%!  copy_predicate(+Job:atom, +Predicate) is det.
%
%   The copy is tabled if Predicate is.

copy_predicate(Job, Predicate) :-
    (   predicate_head(Predicate, Home:Goal),
        defined_property(Home:Goal, tabled)
    ->  copy_clauses(clauses, Predicate),
        code_head(clauses, Predicate, Goal, [], Clauses),
        code_head(Job, Predicate, Goal, [], Head),
        tabled_copy(Home:Goal, Clauses, Code),
        add_code((Head :- Code))
    ;   copy_clauses(Job, Predicate)
    ).

%!  copy_clauses(+Job:atom, +Predicate) is det.

copy_clauses(Job, Predicate) :-
    code_head(Job, Predicate, Goal, [], Head),
    forall(parsed_clause(Predicate, Goal, Tree, Source),
           ( guarded_clause(Tree, scope(static, Predicate-Goal), true, Guarded),
             redirected_body(Guarded, Source, Code),
             add_code((Head :- Code))
           )).

%!  translate_static(+Class, +Predicate) is det.

translate_static(Class, Predicate) :-
    arg(1, Class, Leader),
    evaluation(Leader, How),
    predicate_literal(Predicate, Goal, Literal),
    Predicate = pred(_, Module, _, _),
    direct(Module:Goal, Plain),
    code_head(prolog, Predicate, Goal, [], Head),
    rules_goal(Predicate, Goal, Table, Caller, Scratch:Rules),
    Add = (lamarck_tabling:rule(Table, Literal, none, Literals), fail),
    (   How == native
    ->  add_code((Rules :- lamarck_translation:delays(Plain, Literals), Add))
    ;   How == moded
    ->  copy_predicate(copy, Predicate),
        code_head(copy, Predicate, Goal, [], Copy),
        add_code((Rules :- lamarck_translation:moded(Scratch:Copy, Plain, Literals), Add))
    ;   translate_rules(Class, Predicate)
    ),
    Caller = none,
    Solve = lamarck_tabling:solve(Leader, Literal, Table, Scratch:Rules),
    (   How = descends(Place)
    ->  arg(Place, Goal, Argument),
        add_code((Head :- ( is_list(Argument) ; ground(Argument) ), !, Plain))
    ;   true
    ),
    (   How == moded                    % within its own recursion no table of ours is complete
    ->  add_code((Head :- Copy))
    ;   memberchk(How, [table, native])
    ->  add_code((Head :- lamarck_recursion:from_table(Solve)))
    ;   copy_clauses(clauses, Predicate),
        code_head(clauses, Predicate, Goal, [], Clauses),
        ( predicate_trait(Predicate, constrains) -> Constrains = true ; Constrains = false ),
        ( runs_as_written(Leader) -> Own = Plain ; Own = none ),
        ( Class = tabled(_), makes_values(Predicate) -> note_generator(Leader) ; true ),
        add_code((Head :- lamarck_recursion:answer(Leader, Constrains, Literal, Scratch:Clauses, Solve, Own)))
    ).

%!  makes_values(+Predicate) is semidet.
%
%   Predicate may build a term or a number that is not in the program.

makes_values(Predicate) :-
    (   predicate_trait(Predicate, fallible)
    ->  true
    ;   parsed_clause(Predicate, Head, Tree, _),
        ( Goal = Head ; tree_use(Tree, Used, _), memberchk(Used, [call(_, Goal), builtin(_:Goal)]) ),
        compound(Goal),
        arg(_, Goal, Argument),
        compound(Argument),
        \+ ground(Argument)
    ->  true
    ).

%!  delays(+Goal, -Literals:list(integer)) is nondet.
%
%   Literals is the body of a rule for an answer that Prolog gives: empty, unless that is undefined.

delays(Goal, Literals) :-
    call_delays(Goal, Delays),
    (   Delays == true
    ->  Literals = []
    ;   undefined(Literal),
        Literals = [Literal]
    ).

%!  moded(+Copy, +Goal, -Literals:list(integer)) is nondet.
%
%   As delays/2, for a Goal whose table has modes. Prolog takes the best of a true answer and an
%   undefined one for true, so it is believed only where it says that all are undefined.

moded(Copy, Goal, Literals) :-
    Undefined = error(permission_error(run, undefined_goal, _), _),
    catch(findall(Copy-[], Copy, Answers), Undefined,
          ( findall(Copy-Body, delays(Goal, Body), Answers),
            ( memberchk(_-[], Answers) -> refuse_undefined(Undefined, Goal) ; true )
          )),
    member(Copy-Literals, Answers).

%!  refuse_undefined(+Error, +Goal) is det.

refuse_undefined(error(Formal, _), Goal) :-
    ( Goal = call(Qualified) -> true ; Qualified = Goal ),
    ( clause(Qualified, _, Source) -> true ; Source = none ),
    refuse(Formal, Source).

%!  translate_rules(+Class, +Predicate) is det.

translate_rules(Class, Predicate) :-
    predicate_literal(Predicate, Goal, Literal),
    code_head(rules, Predicate, Goal, [Table, _], Head),
    pairing(Predicate, Goal, Source, Pairing),
    ( constraints_predicate(Predicate) -> Called = none ; Called = Predicate-Goal ),
    forall(parsed_clause(Predicate, Goal, Tree, Source),
           ( suspect_literals(Tree, Source),
             arranged(Class, Tree, Called, met(Goal), Arranged),
             rule_code(Class, Predicate, Arranged, Source, Code, Literals),
             head_check(Literal, Source, Check),
             group_check(Class, Called, Tree, Source, Grouped),
             add_code((Head :- Code, Check, Grouped, lamarck_tabling:rule(Table, Literal, Source, Literals), Pairing))
           )).

%!  rule_code(+Class, +Predicate, +Tree, +Source, -Code, -Literals:list) is det.

rule_code(Class, Predicate, Tree, Source, Code, Literals) :-
    (   retractable_predicate(Predicate)
    ->  retraction_code(Predicate, Tree, Source, Retraction, Tail),
        logic(Tree, in(Class, Source), Body, Literals, Tail),
        Code = (Body, Retraction)
    ;   logic(Tree, in(Class, Source), Code, Literals, [])
    ).

%!  translate_table(+Predicate) is det.
%
%   Retractable facts are read where they are, with the indexes that Prolog keeps of them. An earlier
%   reading may have left many erased clauses under the same name, which each call would step over.

translate_table(Predicate) :-
    garbage_collect_clauses,
    predicate_literal(Predicate, Goal, Literal),
    predicate_head(Predicate, Home:Goal),
    code_head(rules, Predicate, Goal, [Table, _], Head),
    pairing(Predicate, Goal, Source, Pairing),
    retraction_code(Predicate, true, Source, Retraction, Literals),
    add_code((Head :- clause(Home:Goal, true, Source), Retraction,
                      lamarck_tabling:rule(Table, Literal, Source, Literals), Pairing)).

%!  arranged(+Class, +Tree, +Called, +Earlier, -Arranged) is det.
%
%   The passes between parsing a body and translating it. Called and Earlier are as in waiting.pl.

arranged(Class, Tree, Called, Earlier, Arranged) :-
    (   Class == dependent
    ->  ( subsumes_term(met(false((false :- _))), Earlier) -> Outside = [] ; Outside = Earlier ),
        unfolded(Tree, Outside, Unfolded),
        Rule = dependent
    ;   Unfolded = Tree,
        Rule = static
    ),
    (   ground(Unfolded)
    ->  Arranged = Unfolded
    ;   guarded_clause(Unfolded, scope(Rule, Called), Earlier, Arranged)
    ).

%!  head_check(+Literal, +Source, -Code) is det.
%
%   The name that the user gives to a constraint must be ground.

head_check(Literal, Source, Code) :-
    (   Literal = false(Name),
        \+ subsumes_term((false :- _), Name),
        \+ subsumes_term(ic(_), Name)
    ->  ground_check(Name, Literal, Source, Code)
    ;   Code = true
    ).

%!  group_check(+Class, +Called, +Tree, +Source, -Code) is det.
%
%   A variable of the head that is still unbound has been counted or summed over, so the answer would claim of each
%   instance what is true only of all together. That is sound for a negation, and harmless for at_least(1, G).

group_check(Class, Called, Tree, Source, Code) :-
    (   Class == dependent,
        Called = _-Goal,
        totals(Tree, Terms, []),
        term_variables(Terms, Variables),
        include(occurs_in(Goal), Variables, [First|Others])
    ->  ground_check([First|Others], grouping(Goal), Source, Code)
    ;   Code = true
    ).

%!  totals(+Tree, -Terms:list, ?Tail) is det.
%
%   Terms are the goals that Tree adds up or counts, outside any negation.

totals(Tree, Terms, Tail) :-
    (   Tree = count(Test, _, Term)
    ->  ( ( Test = at_most(_) ; Test == at_least(1) ) -> Terms = Tail ; Terms = [Term|Tail] )
    ;   Tree = tally(compare, Items, _)
    ->  Terms = [Items|Tail]
    ;   ( Tree = and(A, B) ; Tree = or(A, B) ; Tree = if(_, _, _, A, B) )
    ->  totals(A, Terms, Middle),
        totals(B, Middle, Tail)
    ;   Terms = Tail
    ).

%!  ground_check(@Term, @Literal, ?Source, -Code) is det.

ground_check(Term, Literal, Source, (ground(Term) -> true ; lamarck_reading:refuse(unbound(Literal), Source))).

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
        ground_check(Goal, Literal, Source, Check),
        add_code((Head :- Check, lamarck_tabling:Sides))
    ;   true
    ).

%!  late_tree(+Goal, +Source, -Tree) is det.

late_tree(Goal, Source, Tree) :-
    parsed(Goal, Source, Tree),
    (   Tree = late(_:Unknown)
    ->  refuse(unbound(Unknown), Source)
    ;   watch_builtins(Tree, Source),
        forall(tree_use(Tree, call(Predicate, _), _), prepare(Predicate))
    ).

%!  prolog_code(+Goal, +Source, -Code) is det.
%
%   Code runs the qualified, static Goal.

prolog_code(Goal, Source, Code) :-
    late_tree(Goal, Source, Tree),
    tree_code(Tree, Source, Code).

%!  tree_code(+Tree, +Source, -Code) is det.

tree_code(Tree, Source, Scratch:Code) :-
    arranged(static, Tree, none, met(Tree), Arranged),
    redirected_body(Arranged, Source, Code),
    scratch_module(Scratch).

%!  late_prolog(+Goal, +Source) is nondet.
%
%   A clause that was taken for static, and builds a dependent goal, is dependent in the next round.

late_prolog(Goal, Source) :-
    late_tree(Goal, Source, Tree),
    (   calls_dependent(Tree)
    ->  discover(dependent_clause(Source))
    ;   true
    ),
    tree_code(Tree, Source, Code),
    call(Code).

%!  late_logic(+Goal, +Source, -Literals:list, ?Tail) is nondet.

late_logic(Goal, Source, Literals, Tail) :-
    late_tree(Goal, Source, Tree),
    run_tree(Tree, Source, Literals, Tail).

%!  late_condition(+Arrow:atom, +Goal, +Source, -Holds:boolean, -Literals:list, ?Tail) is nondet.
%
%   Holds tells which branch follows the condition Goal.

late_condition(Arrow, Goal, Source, Holds, Literals, Tail) :-
    late_tree(Goal, Source, Tree),
    (   calls_dependent(Tree)
    ->  (   Holds = true,
            run_tree(if(Arrow, Tree, Goal, true, builtin(system:fail)), Source, Literals, Tail)
        ;   Holds = false,
            run_tree(not(only([]), Tree, Goal), Source, Literals, Tail)
        )
    ;   Literals = Tail,
        tree_code(if(Arrow, Tree, Goal, builtin(system:(Holds = true)), builtin(system:(Holds = false))),
                  Source, Code),
        call(Code)
    ).

%!  run_tree(+Tree, +Source, -Literals:list, ?Tail) is nondet.
%
%   Grounds a body whose predicates have been prepared, as part of some table's clause. Any more
%   than one goal becomes a clause, since a continuation through call/1 of a body cannot be kept.

run_tree(Tree, Source, Literals, Tail) :-
    arranged(dependent, Tree, none, met(Tree), Arranged),
    (   memberchk(Arranged, [call(_, _), not(_, _, _)])
    ->  Whole = Arranged
    ;   Whole = opaque(Arranged, [])
    ),
    logic(Whole, in(dependent, Source), Code, Literals, Tail),
    scratch_module(Scratch),
    call(Scratch:Code).

%!  replan(+Site:positive_integer, +Context, ?Variables:list, -Literals:list, ?Tail) is nondet.
%
%   Runs the goals of a guard that has found a variable unbound. Context is that of residue.pl, or
%   prolog(Source).

replan(Site, Context, Variables, Literals, Tail) :-
    site_pattern(Variables, Pattern),
    ( Context = prolog(_), order_shows -> Reading = prolog ; Reading = logic ),
    (   noted(plan(Site, Reading, Pattern), Known)
    ->  Name = Known
    ;   helper_head([], [], Name),
        Head =.. [Name, Parameters, Own, End],
        (   Context = prolog(Source)
        ->  reordered(Site, Reading, Pattern, Source, Parameters, Tree),
            redirected(Tree, Source, Code),
            Own = End
        ;   Context = in(_, Source),
            reordered(Site, Reading, Pattern, Source, Parameters, Tree),
            logic(Tree, Context, Code, Own, End)
        ),
        add_code((Head :- Code)),
        note(plan(Site, Reading, Pattern), Name)
    ),
    scratch_module(Scratch),
    call(Scratch:Name, Variables, Literals, Tail).

%!  ground_goal(+Goal, -Table:integer) is det.
%
%   Completes the Table of a Goal of the model.

ground_goal(Goal, Table) :-
    model_module(Model),
    late_table(Model:Goal, none, _, Table).

%!  late_table(+Goal, +Source, -Key, -Table:integer) is det.
%
%   The same for a qualified Goal, whose answers are instances of Key.

late_table(Goal, Source, Key, Table) :-
    late_tree(Goal, Source, Tree),
    table_for(Tree, Goal, in(dependent, Source), table(Mode, Key, Table, Rules)),
    reach(Mode, Key, Table, Rules, Source).

%!  late_comparison(+Negated:between(0, 1), +Goal, +Tabled, +Source, -Literals:list, ?Tail) is semidet.
%
%   As compared/6, which only a model with numbers has to load.

late_comparison(Negated, Goal, Tabled, Source, Literals, Tail) :-
    compared(Negated, Goal, Tabled, Source, Literals, Tail).

%!  ground_tree(+Tree, +Source) is det.
%
%   Grounds all that Tree calls, and makes no rule of it. Its predicates have been prepared.

ground_tree(Tree, Source) :-
    next_number(roots, Number),
    reach(dependent, '$root'(Number), _, lamarck_translation:exhaust_tree(Tree, Source), Source).

%!  exhaust_tree(+Tree, +Source) is failure.

:- public exhaust_tree/2.

exhaust_tree(Tree, Source) :-
    run_tree(Tree, Source, _, []),
    fail.

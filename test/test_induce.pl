:- module(test_induce, []).
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(lamarck/induce)).
:- use_module(support/processes).
:- use_module(support/ranks).
:- use_module(support/scratch).
:- use_module(support/tables).

learned(Concept, Count, Options, Rules) :-
    examples(Concept, Count, Examples),
    learn_rules(Examples, Rules, Options).

bare(Rules, Bare) :-
    findall(Class-Conditions, member(rule(Class, Conditions, _), Rules), Bare).

accuracy(Rules, Concept, Accuracy) :-
    examples(Concept, 3001, Examples),
    assess_rules(Rules, Examples, Report),
    get_dict(accuracy, Report, Accuracy).

% An oracle that shares no code with the pack.
decider(Rules, Example, Number) :-
    nth1(Number, Rules, rule(_, Conditions, _)),
    forall(member(Condition, Conditions),
           ( Condition =.. [Op, Column, Stated],
             get_dict(Column, Example, Value),
             meets(Op, Value, Stated)
           )),
    !.

meets(is, Value, missing) :- !, Value == (?).
meets(in, Value, Words) :- !, memberchk(Value, Words).
meets(Op, Value, Stated) :- Value \== (?), call(Op, Value, Stated).

counted(Rules, Examples, Counts) :-
    findall(Number-Class,
            ( member(Example, Examples), decider(Rules, Example, Number),
              get_dict(class, Example, Class) ),
            Fates),
    findall(Covered-Correct,
            ( nth1(Number, Rules, rule(Class, _, _)),
              aggregate_all(count, member(Number-_, Fates), Covered),
              aggregate_all(count, member(Number-Class, Fates), Correct)
            ),
            Counts).

stated(Rules, Counts) :-
    findall(Covered-Correct,
            ( member(rule(_, _, Stats), Rules), _{coverage:Covered, correct:Correct} :< Stats ),
            Counts).

setting([method(Method)]) :- member(Method, [dls, concept, group, cooperative, pls, ga]).
setting([synthesis(conjuncts), method(Method), generations(20)]) :- member(Method, [dls, ga]).
setting([lamarck(0), population(6), generations(10)]).
setting([diversity([2, 1]), ratio(0.3), class_weights(balanced)]).

recall(Options, Recall) :-
    examples(noisy(box, 0.7), 1500, Examples),
    cross_validate(Examples, Report, [folds(3)|Options]),
    _{classes:[in, out], confusion:[[Right, Wrong], _]} :< Report,
    Recall is Right / (Right + Wrong).

ignored(Name, Values, Ignored) :-
    findall(Example,
            ( nth1(Row, Values, Value),
              Class is Row // 21,
              Other is Row // 24,
              dict_pairs(Example, e, [Name-Value, other-Other, class-Class])
            ),
            Examples),
    learn_rules(Examples, Rules, [report(Report)]),
    \+ ( member(rule(_, Conditions, _), Rules), member(Test, Conditions), arg(1, Test, Name) ),
    get_dict(ignored, Report, Ignored).

identifier(customer_id, Values, []) :- findall(V, ( between(1, 40, N), V is N*N ), Values).
identifier(who, Values, []) :- findall(V, ( between(1, 40, N), atom_concat(p, N, V) ), Values).
identifier(n, Values, [counter_column(n)]) :- numlist(101, 140, Values).

awkward([ rule('it''s', ['a b' = 'x". :- halt. %', '#' \= (:-)], none),
          rule("é\n", ['1' > -2.5, '1' < 7], stats{coverage:3, correct:2}),
          rule(3, [mod = 1, mod >= 0], none),
          rule('Other', [], none)
        ]).

awkward_example(_{'a b':"x\". :- halt. %", '#':y}, 'it''s').
awkward_example(_{'a b':'x". :- halt. %', '#':'NA'}, 'Other').
awkward_example(_{1:'6.5'}, "é\n").
awkward_example(['1'=7, mod-1.0], 3).
awkward_example(["1"=6], "é\n").
awkward_example(['1'=_, mod = (?)], 'Other').

interrupted(Goal) :-
    catch(call_with_time_limit(0.05, Goal), time_limit_exceeded, Stopped = true),
    Stopped == true.

:- begin_tests(learning).

test(range_and_word, Bare == [in-[colour=red, x>20, x=<70], out-[]]) :-
    learned(box, 3000, [], Rules),
    bare(Rules, Bare).

test(through_noise, Size-Accuracy == 4-1.0) :-
    learned(noisy(corners, 0.1), 4000, [], Rules),
    aggregate_all(count, ( member(rule(_, Conditions, _), Rules), member(_, Conditions) ), Size),
    accuracy(Rules, corners, Accuracy).

test(searched_on_a_part, Accuracy == 1.0) :-
    learned(rare, 17000, [], Rules),
    accuracy(Rules, rare, Accuracy).

test(rare_class, Accuracy == 1.0) :-
    learned(rare, 2000, [], Rules),
    accuracy(Rules, rare, Accuracy).

test(many_classes, Length-Accuracy == 20-1.0) :-
    learned(bands, 1500, [], Rules),
    length(Rules, Length),
    accuracy(Rules, bands, Accuracy).

test(nothing_in_noise, [forall(member(Count, [100, 1000, 3000])), Warnings = [no_rules(_, no_better)]]) :-
    warnings(learned(noisy(box, 1), Count, [], [_]), Warnings).

test(a_weak_rule_is_kept, true(Accuracy > 0.9)) :-
    learned(noisy(corners, 0.7), 3000, [], Rules),
    accuracy(Rules, corners, Accuracy).

test(noise_raises_the_price, true(Noisy > 2*Plain)) :-
    learned(diagonal, 2000, [report(One)], _),
    learned(noisy(diagonal, 0.6), 2000, [report(Other)], _),
    get_dict(price, One, Plain),
    get_dict(price, Other, Noisy).

test(parsimony_shortens, true(Short < Long)) :-
    learned(diagonal, 1000, [], Plain),
    learned(diagonal, 1000, [parsimony(10)], Dear),
    length(Plain, Long),
    length(Dear, Short).

test(truth_table, Classes == [no, no, no, yes]) :-
    Examples = [ _{a:f, b:f, class:no}, _{a:f, b:t, class:no},
                 _{a:t, b:f, class:no}, _{a:t, b:t, class:yes} ],
    learn_rules(Examples, Rules, []),
    classify_table(Rules, Examples, Classes).

test(one_row, Bare == ["only"-[]]) :-
    learn_rules([_{a:1, class:"only"}, _{a:2}], Rules, []),
    bare(Rules, Bare).

test(short_threshold, Threshold == 0.4) :-
    findall(_{x:X, class:Class},
            ( member(Class-Low, [a-0.1234567, b-0.4712345]), between(0, 9, N), X is Low + N/47 ),
            Examples),
    learn_rules(Examples, [rule(_, [Condition], _), _], []),
    arg(2, Condition, Threshold).

test(statistics, [forall(setting(Options)), Stated == Counted]) :-
    examples(noisy(corners, 0.2), 400, Examples),
    learn_rules(Examples, Rules, Options),
    last(Rules, rule(_, [], _)),
    stated(Rules, Stated),
    counted(Rules, Examples, Counted).

test(every_method_learns, [forall(setting(Options)), true(Accuracy > 0.8)]) :-
    learned(corners, 800, Options, Rules),
    accuracy(Rules, corners, Accuracy).

test(concept_learning_is_consistent, Accuracy == 1.0) :-
    examples(noisy(box, 0.3), 30, Examples),
    learn_rules(Examples, Rules, [method(concept)]),
    assess_rules(Rules, Examples, Report),
    get_dict(accuracy, Report, Accuracy).

test(limits, [forall(setting(Options)), true(( Length =< 3, Longest =< 1 ))]) :-
    warnings(learned(bands, 400, [max_rules(3), max_conditions(1)|Options], Rules), _),
    length(Rules, Length),
    aggregate_all(max(Size), ( member(rule(_, Tests, _), Rules), length(Tests, Size) ), Longest).

test(any_number_of_threads, [forall(setting(Options)), Three == One]) :-
    warnings(( learned(noisy(corners, 0.3), 600, [seed(5), threads(1)|Options], One),
               learned(noisy(corners, 0.3), 600, [seed(5), threads(3)|Options], Three) ), _).

test(weights_raise_recall, true(Weighted > Plain + 0.2)) :-
    recall([], Plain),
    recall([class_weights([in-3])], Weighted).

test(identifiers,
     [forall(identifier(Name, Values, Expected)), Ignored-Warnings == [Name]-Expected]) :-
    warnings(ignored(Name, Values, Ignored), Warnings).

test(doubtful_classes, [ forall(member(One-Other-Expected,
                                       [ a-a-[one_class(class, a)], a-'A'-[],
                                         'Yes'-'yes.'-[similar_classes('Yes', 'yes.')],
                                         1-'1.0'-[similar_classes(1, '1.0')] ])),
                         Warnings == Expected ]) :-
    warnings(learn_rules([_{a:1, class:One}, _{a:2, class:Other}], _, []), Warnings).

test(chosen_columns, Columns == [x]) :-
    learned(corners, 600, [columns([x, y]), ignore([y]), parsimony(0)], Rules),
    setof(Column, C^S^T^Ts^( member(rule(C, Ts, S), Rules), member(T, Ts), arg(1, T, Column) ),
          Columns).

test(csv_and_arff_agree, FromArff == FromCsv) :-
    examples(noisy(box, 0.3), 300, Examples),
    findall(Row, ( member(E, Examples), _{x:X, colour:C, class:K} :< E,
                   atomic_list_concat([X, C, K], ',', Row) ), Rows),
    with_file(csv, ["x,colour,class"|Rows], Csv, learn_rules(Csv, FromCsv, [])),
    with_file(arff, [ "@relation r", "@attribute x real",
                      "@attribute colour {unused, grey, red, blue, green}",
                      "@attribute class {unused, out, in}", "@data" | Rows ],
              Arff, learn_rules(Arff, FromArff, [])).

test(interrupt_and_go_on, Rules = [_|_]) :-
    examples(corners, 500, Examples),
    interrupted(learn_rules(Examples, _, [generations(1000000000), threads(2)])),
    learn_rules(Examples, Rules, [generations(1000000000), time_limit(0.05)]).

test(one_table_in_many_threads, Results == [Alone, Alone, Alone]) :-
    with_file(csv, ["a,class", "1,x", "2,x", "5,y", "9,y"], File, read_table(File, Table, [])),
    learn_rules(Table, Alone, []),
    Results = [A, B, C],
    concurrent(3, [learn_rules(Table, A, []), learn_rules(Table, B, []),
                   learn_rules(Table, C, [])], []).

test(stray_word,
     throws(error(syntax_error(table(stray_word(a, x))), context(_, 'in example 2')))) :-
    learn_rules([_{a:1, class:p}, _{a:x, class:q}, _{a:3, class:p}], _, []).

test(no_examples, error(induction(no_examples))) :-
    with_file(csv, ["a,class", "1,?"], File, learn_rules(File, _, [])).

test(measurement_as_class, error(induction(too_many_classes(z, _, _)))) :-
    learned(box, 100, [class(z)], _).

test(numeric_class, [ forall(member(Expression, [Row mod 40 + 0.5, Row mod 40])),
                      error(induction(numeric_class(class, 40))) ]) :-
    findall(_{a:A, class:Class}, ( between(1, 400, Row), A is Row mod 7, Class is Expression ), Examples),
    warnings(learn_rules(Examples, _, []), _).

test(ranges_are_assessed_at_their_own_cuts, Classes-Accuracy == ['over 50', 'up to 50']-1.0) :-
    findall(_{size:Size, class:Price}, ( between(1, 100, Price), Size is Price*Price ), Examples),
    learn_rules(Examples, Rules, [class_ranges(2)]),
    assess_rules(Rules, [_{size:9, class:3.5}, _{size:16, class:4}, _{size:25, class:5}, _{size:9000, class:95}],
                 Report, [class_ranges(2)]),
    _{classes:Classes, accuracy:Accuracy} :< Report.

test(a_table_cut_elsewhere, error(induction(other_ranges('over 5')))) :-
    with_file(csv, ["a,class", "1,1", "2,7", "3,9"], File, read_table(File, Table, [class_ranges([5, 8])])),
    assess_rules([rule('up to 5', [a < 2], _), rule('over 5', [], _)], Table, _).

test(row_weights, Bare-Stated-Matrix == [p-[a=x], q-[]]-[6-5, 4.5-4]-[[5, 0.5], [1, 4]]) :-
    with_file(arff, [ "@relation r", "@attribute a {x,y}", "@attribute class {p,q}", "@data",
                      "x,p,{5}", "x,q,{0.5}", "x,q,{0.5}", "y,q,{4}", "y,p,{0.25}", "y,p,{0.25}", "y,p,{0}" ],
              File, ( learn_rules(File, Rules, []), assess_rules(Rules, File, Report) )),
    (   Rules = [rule(q, [a=y], One), rule(p, [], Other)]
    ->  Turned = [rule(p, [a=x], Other), rule(q, [], One)]
    ;   Turned = Rules
    ),
    bare(Turned, Bare),
    stated(Turned, Stated),
    get_dict(confusion, Report, Matrix).

test(misspelt_class,
     throws(error(existence_error(class, outt), context(_, 'did you mean out?')))) :-
    learned(box, 100, [class_weights([outt-2])], _).

test(weight_of_zero, error(domain_error(_, 0))) :-
    learned(box, 100, [class_weights([out-0])], _).

test(commas_in_an_unused_column, Bare == [q-[a>6], p-[]]) :-
    with_file(csv, ["a;b;class", "1.5;1,200;p", "2.5;1,300;p", "8.5;2,500;q"], File,
              learn_rules(File, Rules, [ignore([b])])),
    bare(Rules, Bare).

test(reading_option_too_late, error(domain_error(option, class(a)))) :-
    with_file(csv, ["a,class", "1,x"], File, read_table(File, Table, [])),
    learn_rules(Table, _, [class(a)]).

test(very_many_agents, Bare == [b-[x>2], a-[]]) :-
    learn_rules([_{x:1, class:a}, _{x:1, class:a}, _{x:3, class:b}], Rules,
                [agents(1000), generations(1), max_rules(100000)]),
    bare(Rules, Bare).

test(too_many_agents, error(domain_error(between(1, 4096), 5000))) :-
    learned(box, 10, [diversity([2500, 2500])], _).

test(names_in_a_tiny_sample, Bare == [x-[]]) :-
    warnings(learn_rules([ _{who:ann, class:x}, _{who:bob, class:x}, _{who:cy, class:y},
                           _{who:dan, class:x} ], Rules, []),
             [no_rules(x, none)]),
    bare(Rules, Bare).

test(numbers_as_text, Bare == [p-[a=<5], q-[]]) :-
    learn_rules([_{a:"1.5", class:p}, _{a:'8.5', class:q}, _{a:"9", class:q}], Rules, []),
    bare(Rules, Bare).

test(labels_among_numbers, Warnings = [mixed_column(doors, _, _)]) :-
    findall(_{doors:Doors, class:Class},
            ( between(1, 3, _), member(Doors-Class, [2-a, 3-a, 4-a, '5more'-b]) ),
            Examples),
    warnings(learn_rules(Examples, _, []), Warnings).

test(equal_numbers_are_one_label, Stated == [3-3, 4-4]) :-
    findall(_{a:A, b:[], class:Class},
            member(A-Class, [1-p, 1.0-p, 1-p, 1-p, 2.0-q, 2-q, 2-q]), Examples),
    learn_rules(Examples, Rules, [nominal([a])]),
    stated(Rules, Stated).

test(unused_columns_hold_anything,
     [forall(member(Option, [ignore([b]), columns([a])])), FromFile == FromDicts]) :-
    with_file(csv, ["a,b,class", "1,1,p", "8,x,q", "9,3,q"], File,
              learn_rules(File, FromFile, [Option])),
    learn_rules([_{a:1, b:f(x), class:p}, _{a:8, b:2, class:q}, _{a:9, class:q}], FromDicts,
                [Option]).

test(not_examples, [forall(member(Data-Formal, [ _{class:a}-type_error(list, _),
                                                 [_{}]-induction(no_examples),
                                                 [_{class:f(x)}]-type_error(atomic, f(x)) ])),
                    error(Formal)]) :-
    learn_rules(Data, _, []).

:- end_tests(learning).

:- begin_tests(using).

test(classify, [forall(awkward_example(Example, Expected)), Class == Expected]) :-
    awkward(Rules),
    classify(Rules, Example, Class).

test(a_given_class_skips_no_rule, fail) :-
    classify([rule(a, [x > 1], _), rule(b, [], _)], _{x:2}, b).

test(which_rule, Rule == rule(b, [x \= 1], s)) :-
    classify([rule(a, [x > 2], s), rule(b, [x \= 1], s)], [x=2], _, Rule).

test(word_for_number, error(type_error(number, big))) :-
    classify([rule(a, [x > 1], _)], _{x:big}, _).

test(not_a_condition, error(domain_error(condition, x is 1))) :-
    classify([rule(a, [x is 1], _)], _{x:1}, _).

test(whole_table, Classes == [lt, eq, ge, ne, none, word]) :-
    Rules = [ rule(word, [w = '07'], _), rule(lt, [x < 2], _), rule(eq, [x = 2], _),
              rule(ge, [x >= 3], _), rule(ne, [w \= 7], _), rule(none, [], _) ],
    with_file(csv, ["w,x", "7,1", "7,2", "7,3", "8,2.5", "?,?", "07,1"], File,
              classify_table(Rules, File, Classes)).

test(table_lacks_column,
     throws(error(existence_error(column, size), context(_, 'did you mean sise?')))) :-
    with_file(csv, ["sise,b", "1,2"], File, classify_table([rule(a, [size > 1], _)], File, _)).

test(assessment, Report == report{accuracy:0.75, balanced_accuracy:0.5, classes:[a, b],
                                  confusion:[[3, 0], [1, 0]], rules:1.0, conditions:0.0}) :-
    assess_rules([rule(a, [], _)], [_{class:a}, _{class:a}, _{class:b}, _{class:a}], Report).

test(each_row_is_tested_once, Totals == Sizes) :-
    examples(rare, 303, Examples),
    cross_validate(Examples, Report, [folds(7)]),
    _{classes:Classes, confusion:Matrix} :< Report,
    maplist(sum_list, Matrix, Totals),
    findall(Size, ( member(Class, Classes),
                    aggregate_all(count, ( member(E, Examples), get_dict(class, E, Class) ),
                                  Size) ),
            Sizes).

test(a_fold_is_not_learned_from, true(Accuracy < 0.65)) :-
    examples(noisy(box, 1), 200, Examples),
    cross_validate(Examples, Report, [method(concept), folds(4)]),
    get_dict(accuracy, Report, Accuracy).

test(too_many_folds, error(induction(too_few_rows(2, 3)))) :-
    cross_validate([_{a:1, class:p}, _{a:2, class:q}], _, [folds(3)]).

test(printing, Text == "if 1 < x =< 2.5 and c \\= 'A' then a (2 of 3)\nelse b\n") :-
    with_output_to(string(Text),
                   print_rules([ rule(a, [x > 1, x =< 2.5, c \= 'A'], _{coverage:3, correct:2}),
                                 rule(b, [], none) ])).

test(saved_rules_run_alone, Status-Output == exit(0)-"") :-
    awkward(Rules),
    findall(Example-Class, awkward_example(Example, Class), Cases),
    format(string(Check), "check :- forall(lists:member(E-C, ~q), ( classify(E, D), D == C )).",
           [Cases]),
    current_prolog_flag(executable, Swipl),
    with_file(pl, [":- encoding(utf8).", Check], Checks,
              with_file(pl, [], File,
                        ( save_rules(File, Rules),
                          run_program([ Swipl, '-q', '-f', none, '--no-packs', '-g', check,
                                                  '-t', halt, File, Checks ],
                                                60, Status, Output)
                        ))).

% The first release wrote this file from the 2,000 loans of examples/loans.pl.
test(saved_by_the_first_release, Classes == [refuse, refuse, grant, review, grant]) :-
    module_property(test_induce, file(Here)),
    absolute_file_name('data/saved_rules_1.pl', File, [relative_to(Here)]),
    Module = first_release,
    load_files(Module:File, []),
    maplist(Module:classify,
            [ _{arrears:yes}, [arrears=no, income=2002, months="36"], [income = (?), months=36],
              ['amount'-10001, purpose-"business"], [] ],
            Classes).

test(a_failed_save_loses_nothing, Text-Drafts == "old.\n"-[]) :-
    with_file(pl, ["old."], File,
              ( catch(save_rules(File, [rule(a, [], _{coverage:many, correct:few})]), error(_, _),
                      true),
                read_file_to_string(File, Text, []),
                atom_concat(File, '.*', Pattern),
                expand_file_name(Pattern, Drafts)
              )).

test(only_a_file_is_replaced, error(permission_error(open, source_sink, _))) :-
    with_file(pl, [], File, ( file_directory_name(File, Directory), save_rules(Directory, []) )).

test(saving_in_no_directory, error(existence_error(directory, _))) :-
    save_rules('no such directory/rules.pl', []).

test(names_are_compared_as_text,
     [forall(( member(Column, [7, '7', "7"]),
               member(Example, [_{7:2}, _{'7':2}, [7=2], ["7"-2]]) )),
      Class == a]) :-
    classify([rule(a, [Column > 1], _), rule(b, [], _)], Example, Class).

test(a_declared_word_is_not_missing, Classes == [x, y, y]) :-
    classify_table([rule(x, [a = 'NA'], _), rule(y, [], _)], [[a='NA'], [a=_], [a=null]], Classes).

test(a_table_compares_as_an_example_does, Classes == [a, b, c]) :-
    with_file(csv, ["x,w", "1.5,1", "3,2", "4,3"], File, read_table(File, Table, [])),
    classify_table([rule(a, [x = '1.5'], _), rule(b, [w = 2.0], _), rule(c, [], _)], Table,
                   Classes).

test(options_of_reading, Classes-Accuracy == [x, x, y]-1.0) :-
    Rules = [rule(y, [a > 5], _), rule(x, [], _)],
    with_file(csv, ["c,a,other", "x,1,1", "x,-,2", "y,8,oops"], File,
              ( classify_table(Rules, File, Classes, [missing([-])]),
                assess_rules(Rules, File, Report, [missing([-]), class(c)])
              )),
    get_dict(accuracy, Report, Accuracy).

test(assessing_the_wrong_column, error(induction(foreign_classes(b)))) :-
    with_file(csv, ["c,b", "x,1", "y,2"], File, assess_rules([rule(x, [], _)], File, _)).

test(classes_as_given, Classes-Matrix == [2.5, 10.5, "p"]-[[0, 0, 1], [0, 0, 2], [0, 0, 1]]) :-
    assess_rules([rule("p", [], _)], [_{y:"p"}, _{y:10.5}, _{y:10.5}, _{y:2.5}], Report,
                 [class(y)]),
    _{classes:Classes, confusion:Matrix} :< Report.

test(undeclared_missing_marks, Rows == [[?, ?], [1, 'NA']]) :-
    with_file(arff, ["@relation r", "@attribute a real", "@attribute b {NA, EU}", "@data",
                     "NA,null", "1,NA"], File, read_table(File, Table, [])),
    table_rows(Table, Rows).

:- end_tests(using).

ranks_files([library(lamarck/induce), File]) :-
    module_property(test_tables, file(File)).

:- begin_tests(induction_on_ranks, [condition(mpi_available)]).

test(own_rows, [forall(member(Ranks, [2, 4])), Stated-Accuracy-Tested == Counted-1.0-2000]) :-
    ranks_files(Files),
    on_ranks(Ranks, Files, R-Others-Matrix,
             ( shard(rare, Own),
               learn_rules(Own, R, []),
               findall(O, ( member(Option, [method(pls), synthesis(conjuncts), method(group)]),
                            learn_rules(Own, O, [Option, generations(3)]) ), Others),
               cross_validate(Own, Report, [folds(2)]),
               get_dict(confusion, Report, Matrix)
             ),
             Answers),
    sort(Answers, [Rules-_-Confusion]),
    examples(rare, 2000, Examples),
    stated(Rules, Stated),
    counted(Rules, Examples, Counted),
    accuracy(Rules, rare, Accuracy),
    append(Confusion, Cells),
    sum_list(Cells, Tested).

test(sets_and_missing_values, Stated-Accuracy == Counted-1.0) :-
    ranks_files(Files),
    on_ranks(2, Files, R, ( shard(depots, Own), learn_rules(Own, R, []) ), [Rules, Rules]),
    examples(depots, 2000, Examples),
    stated(Rules, Stated),
    counted(Rules, Examples, Counted),
    accuracy(Rules, depots, Accuracy).

test(different_columns, true(Status \== exit(0))) :-
    ranks_files(Files),
    run_ranks(2, Files,
              ( rank(Rank, _), dict_pairs(E, e, [Rank-1, class-a]), learn_rules([E], _, []) ),
              Status, Output),
    once(sub_string(Output, _, _, _, "The ranks have different columns")).

:- end_tests(induction_on_ranks).

/* Sets, missing values and dates as conditions, and one reading of a value everywhere. */

:- module(test_conditions, []).
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(lamarck/induce)).
:- use_module(library('lamarck/table/values'), [value_measure/3]).
:- use_module(library(random)).
:- use_module(support/scratch).
:- use_module(support/tables).

conditions(Rules, Conditions) :-
    findall(Each, ( member(rule(_, Own, _), Rules), member(Each, Own) ), Conditions).

accuracy(Rules, Data, Accuracy) :-
    assess_rules(Rules, Data, Report),
    get_dict(accuracy, Report, Accuracy).

% Each word comes Times times, and in the first rows each comes once.
lookup(Words, Times, Classes, Examples) :-
    findall(_{word:Word, class:Class},
            ( between(1, Times, _), between(1, Words, Number),
              atom_concat(w, Number, Word), Class is Number mod Classes ),
            Examples).

% What each way of applying Rules says when column v has these texts.
verdicts(Rules, Texts, [Alone, Listed, Filed, Saved]) :-
    findall(_{v:Text}, member(Text, Texts), Examples),
    maplist(classify(Rules), Examples, Alone),
    classify_table(Rules, Examples, Listed, [missing([])]),
    findall(Line, ( member(Text, [v|Texts]), format(string(Line), '"~w",z', [Text]) ), Lines),
    with_file(csv, Lines, Table, classify_table(Rules, Table, Filed)),
    gensym(saved_, Module),
    with_file(pl, [], File, ( save_rules(File, Rules), load_files(Module:File, []) )),
    maplist(Module:classify, Examples, Saved).

% agreed(Conditions, Texts, Classes): rule N has condition N, and 0 is the last class.
agreed([v = red, v is missing, v \= blue], [red, ' red ', 'RED', '', ' ', ' NA ', '#DIV/0!', 'Blue', 'Na'],
       [1, 1, 1, 2, 2, 2, 2, 0, 3]).
agreed([in(v, ['New York', 7])], ['new\u00A0york', 7, '7.0', 8, ?], [1, 1, 1, 0, 0]).
agreed([v = aa, v = 'AA'], [aa, 'AA', ' AA', 'Aa'], [1, 2, 2, 1]).
agreed([v = 'NA', v is missing], ['NA', 'N/A'], [1, 2]).
agreed([v > 1000, in(v, [5, 7]), v \= 0, v is missing], ['$1,200.50', ' 7 ', '$5.00', '(3)', '-0', ' '],
       [1, 2, 2, 3, 0, 4]).
agreed([v = date(2023, 3, 1), v >= date(2023, 3, 1, 12, 0, 0, -3600, -, -), v < date(2023, 1, 14)],
       ['2023-03-01', '1 Mar 2023 11:00', '2023-03-01T10:59:59.5', '13/01/2023', ''], [1, 2, 0, 3, 0]).
agreed([v < time(9, 30, 0), v > time(12, 0, 0)], ['9:29:59', '09:30', '1:00 PM'], [1, 0, 2]).
agreed([v is missing], [1, word, ?], [0, 0, 1]).

% A spelling with up to two slips in it.
random_text(Text) :-
    random_member(Sound, [ '$1,200.50', '(1.200,5 €)', '-12.5%', 'EUR 1 234', '1,23,456', '7-', '+1e3', '€1.234',
                           'R$ -', '.5', '2023-01-15', '15/01/23', '1/2/2023 2:05 PM', '99.12.31', '15-Jan-23',
                           'Mon, Jan 2, 2023', '2023-01-15T23:59:59.25+05:30', '2023-01', '09:30:10' ]),
    atom_chars(Sound, Chars0),
    foldl(slip, [1, 2], Chars0, Chars),
    atom_chars(Text, Chars).

slip(_, Chars0, Chars) :-
    length(Chars0, Length),
    random_between(0, Length, Place),
    length(Before, Place),
    append(Before, After, Chars0),
    random_member(Char, ['0', '1', '3', '9', '.', ',', -, /, :, ' ', $, '%', +, e, 'T', '(', ')']),
    random_member(Slip, [none, add, drop, change]),
    (   Slip == add
    ->  Rest = [Char|After]
    ;   Slip == drop, After = [_|Rest]
    ->  true
    ;   Slip == change, After = [_|Tail]
    ->  Rest = [Char|Tail]
    ;   Rest = After
    ),
    append(Before, Rest, Chars).

cell_reading(Text, Reading) :-
    format(string(Line), '"~w",z', [Text]),
    catch(( with_file(csv, ["v,class", Line], File, read_table(File, Table, [])),
            lamarck_core:table_layout(Table, _, _, [column(_, Kind, _)|_]),
            table_rows(Table, [[Cell, _]]),
            ( Kind == nominal -> Reading = word ; reading(Cell, Reading) )
          ),
          error(syntax_error(table(_)), _),
          Reading = ambiguous).

reading(Value, Reading) :-
    (   value_measure(Value, Kind, Number)
    ->  ( Kind == ambiguous -> Reading = Kind ; Float is Number + 0.0, Reading = Kind-Float )
    ;   Reading = word
    ).

% The class changes at the second of two values.
threshold(['2023-02-26', '2023-03-04'], date(2023, 3, 1)).
threshold(['2022-11-20', '2023-03-04'], date(2023, 1, 1)).
threshold(['1969-07-20', '1969-07-21'], date(1969, 7, 21)).
threshold(['2023-03-04 09:10', '2023-03-04 10:20'], date(2023, 3, 4, 10, 0, 0, 0, -, -)).
threshold([date(2023, 3, 4), date(2023, 3, 6)], date(2023, 3, 5)).
threshold(['9:20', '9:40'], time(9, 30, 0)).

:- begin_tests(conditions).

test(a_set_of_words, [forall(member(Words-Times, [8-20, 250-10, 3000-8])), Size-Accuracy == Half-1.0]) :-
    lookup(Words, Times, 2, Examples),
    learn_rules(Examples, Rules, []),
    conditions(Rules, [in(word, Set)]),
    length(Set, Size),
    Half is Words // 2,
    accuracy(Rules, Examples, Accuracy).

test(rare_words_beside_noise, true(Accuracy > 0.9)) :-
    set_random(seed(1)),
    lookup(500, 4, 2, Plain),
    findall(Example,
            ( member(Each, Plain), X is random_float, Y is random_float, put_dict(_{x:X, y:Y}, Each, Example) ),
            Examples),
    learn_rules(Examples, Rules, []),
    accuracy(Rules, Examples, Accuracy).

test(more_classes_than_a_byte_counts, Accuracy == 1.0) :-
    lookup(300, 6, 300, Examples),
    learn_rules(Examples, Rules, [generations(0)]),
    accuracy(Rules, Examples, Accuracy).

test(two_sets_in_one_rule, Rule == yes-[in(a, [a0, a1, a2, a3]), in(b, [b0, b1, b2])]) :-
    findall(_{a:A, b:B, class:Class},
            ( between(1, 4, _), between(0, 11, I), between(0, 9, J), atom_concat(a, I, A), atom_concat(b, J, B),
              ( I < 4, J < 3 -> Class = yes ; Class = no ) ),
            Examples),
    learn_rules(Examples, [rule(Said, Conditions, _), _], []),
    Rule = Said-Conditions.

test(a_set_and_a_missing_value, [forall(member(Threads, [1, 3])), Accuracy == 1.0]) :-
    examples(depots, 2000, Examples),
    learn_rules(Examples, Rules, [threads(Threads)]),
    conditions(Rules, [z is missing, in(depot, _)]),
    accuracy(Rules, Examples, Accuracy).

test(only_the_gaps_vary, [forall(( member(Value, [1, x]), member(Method, [dls, concept]) )), Accuracy == 1.0]) :-
    findall(_{a:A, class:Class}, ( between(1, 9, _), member(A-Class, [Value-p, Value-p, (?)-q]) ), Examples),
    learn_rules(Examples, Rules, [method(Method)]),
    accuracy(Rules, Examples, Accuracy).

test(round_instants, [forall(threshold([Before, After], Expected)), Threshold == Expected]) :-
    learn_rules([_{t:Before, class:p}, _{t:After, class:q}], Rules, []),
    conditions(Rules, [Condition]),
    ( Condition = (t < Threshold) -> true ; Condition = (t >= Threshold) ).

test(printing, Text == "if 2023-01-01 =< d < 2023-03-04T09:05:01.500000 and t > 09:30 then a\n\c
                        else if c in [x, 'Y', 3] and z is missing then b\n") :-
    with_output_to(string(Text),
                   print_rules([ rule(a, [ d >= date(2023, 1, 1), d < date(2023, 3, 4, 9, 5, 1.5, 0, -, -),
                                           t > time(9, 30, 0) ], none),
                                 rule(b, [in(c, [x, 'Y', 3]), z is missing], none) ])).

test(not_conditions, [ forall(member(Condition, [in(a, b), in(a, [f(x)]), a is present, a > date(2023, 2, 30)])),
                       error(domain_error(condition, Condition)) ]) :-
    classify([rule(a, [Condition], _)], [], _).

:- end_tests(conditions).

:- begin_tests(one_reading).

test(everywhere, [forall(agreed(Conditions, Texts, Classes)), Verdicts == [Classes, Classes, Classes, Classes]]) :-
    findall(rule(Number, [Condition], none), nth1(Number, Conditions, Condition), Rules, [rule(0, [], none)]),
    verdicts(Rules, Texts, Verdicts).

test(an_example_is_read_as_a_cell_is, Differences == []) :-
    set_random(seed(1)),
    findall(Text-Cell-Example,
            ( between(1, 1500, _), random_text(Text), \+ normalize_space(atom(''), Text),
              cell_reading(Text, Cell), reading(Text, Example), Cell \== Example ),
            Differences).

test(words_that_the_table_tells_apart, Warnings-Verdicts == [similar_words(v, 'AA', aa)]-[Classes, Classes, Classes, Classes]) :-
    Texts = ['AA', aa, bb, cc],
    Classes = [p, q, q, q],
    findall(_{v:Text, class:Class}, ( between(1, 9, _), nth1(N, Texts, Text), nth1(N, Classes, Class) ), Examples),
    warnings(learn_rules(Examples, Rules, []), Warnings),
    verdicts(Rules, Texts, Verdicts).

test(words_that_arff_declares, Verdicts == [Classes, Classes, Classes, Classes]) :-
    findall(Row, ( between(1, 9, _), member(Row, ["'?',p", "NA,p", "eu,q", "as,p", "?,r"]) ), Rows),
    with_file(arff, ["@relation r", "@attribute v {'?',NA,eu,as}", "@attribute c {p,q,r}", "@data"|Rows], File,
              ( learn_rules(File, Rules, []), accuracy(Rules, File, 1.0) )),
    Classes = [p, p, q, r],
    verdicts(Rules, [?, 'NA', eu, ''], Verdicts).

test(a_column_in_another_case, [forall(member(Example, [[sex = female], _{'SEX':"Female"}])), Class == yes]) :-
    classify([rule(yes, ['Sex' = female], _), rule(no, [], _)], Example, Class).

test(columns_that_the_table_tells_apart, Classes == [p, q]) :-
    learn_rules([_{a:x, 'A':1, class:p}, _{a:x, 'A':1, class:p}, _{a:x, class:q}], Rules, []),
    classify_table(Rules, [['A' = 1], [a = 1]], Classes).

test(a_file_with_columns_in_another_case, Classes-Accuracy == [yes, no, no]-1.0) :-
    Rules = [rule(yes, ['Sex' = female, age > 2], _), rule(no, [], _)],
    with_file(csv, ["sex,AGE,c", "female,$3,yes", "female,$1,no", "male,$3,no"], File,
              ( classify_table(Rules, File, Classes), accuracy(Rules, File, Accuracy) )).

test(a_column_that_stands_apart_is_no_substitute, error(existence_error(column, 'A'))) :-
    with_file(csv, ["a,b", "1,2"], File, classify_table([rule(p, ['A' > 0, a > 0], _)], File, _)).

test(keys_in_two_cases, error(induction(similar_keys('Sex', sex)))) :-
    learn_rules([_{sex:f, class:p}, _{'Sex':m, class:q}], _, []).

test(classes_in_another_case, Accuracy == 1.0) :-
    accuracy([rule(yes, [a > 1], _), rule(no, [], _)], [_{a:2, class:'YES'}, _{a:0, class:'NO'}], Accuracy).

test(a_value_of_another_kind,
     [ forall(member(Value-Formal, [ '1/2/2023'-domain_error(unambiguous_value, _), 20230102-type_error(date, _),
                                     soon-type_error(date, soon) ])),
       error(Formal) ]) :-
    classify([rule(a, [d > date(2023, 1, 1)], _)], [d = Value], _).

test(a_column_of_another_kind, error(induction(wrong_kind(_, numeric)))) :-
    with_file(csv, ["d,e", "44941,1"], File, classify_table([rule(a, [d > date(2023, 1, 1)], _)], File, _)).

:- end_tests(one_reading).

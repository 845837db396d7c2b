:- module(test_picture, []).
:- use_module(library(plunit)).
:- use_module(library(filesex)).
:- use_module(library(readutil)).
:- use_module(library(sgml)).
:- use_module(library(xpath)).
:- use_module(library(lamarck/runtime/picture)).
:- use_module(support/scratch).

without_graphviz(Goal) :-
    getenv('PATH', Path),
    setup_call_cleanup(setenv('PATH', '/nonexistent'), in_new_directory(Goal), setenv('PATH', Path)).

graphviz :- absolute_file_name(path(dot), _, [access(execute), file_errors(fail)]).

% The lines of text that an XML parser finds in the picture.
shown(File, Statements, Lines) :-
    in_new_directory(( render_graph(File, Statements),
                       load_xml(File, Picture, [space(preserve), ignore_doctype(true)])
                     )),
    findall(Line, xpath(Picture, //text(text), Line), Lines).

:- begin_tests(picture).

test(names_stay_text, [ condition(graphviz),
                        forall(member(Name, [ 'a"b', 'ends\\', '\\N \\G \\l \\n', '<b>x</b>',
                                              '&lt; &#65; &', '"]; x -> y [label="', '{a|b}',
                                              'gr\u00fc\u00df \u03bb' ])),
                        Lines == [Name, Name, Name] ]) :-
    shown('g.svg', [node(a, [label=Name]), edge(a, Name, [label(Name)])], Lines).
test(newline_and_control, [condition(graphviz), Lines == [a, 'b\u2401']]) :-
    shown('g.svg', [node('a\nb\1\', [])], Lines).
test(long_label, [condition(graphviz), Lines == [Name]]) :-
    format(atom(Name), '~`xt~20000|', []),
    shown('g.svg', [node(Name, [fontsize=1])], Lines).
test(ids_that_print_alike_differ, [condition(graphviz), Lines == ['1', '1']]) :-
    shown('g.svg', [edge(1, '1', [])], Lines).
test(file_names_stay_text, [ condition(graphviz),
                             forall(member(File, ['-V.svg', 'a b;c\'"`.SVG'])), Lines == [a] ]) :-
    shown(File, [node(a, [])], Lines).
test(dot_file_needs_no_graphviz,
     Text == "digraph picture {\n  node [shape=\"box\"];\n  n0 [label=\"a\"];\n  n0 -> n0 [];\n}\n") :-
    without_graphviz(( render_graph('g.dot', [node([shape=box]), edge(a, a, [])]),
                       read_file_to_string('g.dot', Text, [])
                     )).
test(missing_graphviz, error(existence_error(program, dot))) :-
    without_graphviz(render_graph('g.png', [])).
test(unknown_extension, error(domain_error(picture_file, 'model.pl'))) :-
    render_graph('model.pl', []).
test(failure_keeps_the_old_file, After == Before) :-
    in_new_directory(( render_graph('g.dot', [node(a, [])]),
                       read_file_to_string('g.dot', Before, []),
                       catch(render_graph('g.dot', [oops]), error(type_error(_, oops), _), true),
                       read_file_to_string('g.dot', After, [])
                     )).

:- end_tests(picture).

:- module(lamarck_picture,
          [ render_graph/2              % +File, +Statements
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- autoload(library(error), [must_be/2, type_error/2]).
:- autoload(library(filesex), [copy_file/2]).
:- use_module(library(lists), [member/2]).
:- autoload(library(process), [process_create/3, process_kill/2, process_wait/2]).

/** <module> Pictures through Graphviz

Writes a directed graph in the DOT language and has `dot` lay it out.

    ?- render_graph('g.svg', [graph([rankdir='LR']), node(a, [shape=box]), edge(a, b, [])]).

Names and values are shown as they are: quotes, backslashes and markup mean
nothing, and a newline starts a line. Record shapes, whose labels Graphviz
parses, are therefore not for use here. `dot` sees temporary files only, so the
user's file name never reaches a command line, and the file is not touched
unless the picture is complete.
*/

%!  render_graph(+File:text, +Statements:list) is det.
%
%   Draws Statements in File, in the format that its extension names: `svg`,
%   `png`, `pdf`, `jpg`, `jpeg`, `eps` or `ps`, or `dot` or `gv`, which need no
%   Graphviz. A statement is one of
%
%     - graph(Attributes)
%     - node(Id, Attributes)
%     - edge(From, To, Attributes)
%     - node(Attributes) or edge(Attributes), the defaults for those that follow
%
%   An Id is any ground term, and is the node's label unless it is given one. An
%   attribute is `Name=Value` or `Name(Value)`, and Value is shown as by write/1.
%
%   @error domain_error(picture_file, File) for another extension.
%   @error existence_error(program, dot) if Graphviz is needed and missing.

render_graph(File, Statements) :-
    picture_format(File, Format),
    must_be(list, Statements),
    with_temporary_file(Source,
                        ( write_graph(Source, Statements),
                          deliver(Format, Source, File)
                        )).

%!  picture_format(+File:text, -Format:atom) is det.

picture_format(File, Format) :-
    (   string(File)
    ->  true
    ;   must_be(atom, File)
    ),
    file_name_extension(_, Extension, File),
    downcase_atom(Extension, Format),
    (   memberchk(Format, [svg, png, pdf, jpg, jpeg, eps, ps, dot, gv])
    ->  true
    ;   throw(error(domain_error(picture_file, File),
                    context(_, 'end the name in .svg, .png, .pdf, .jpg, .eps, .ps or .dot')))
    ).

%!  with_temporary_file(-File:atom, :Goal) is semidet.

:- meta_predicate with_temporary_file(-, 0).

with_temporary_file(File, Goal) :-
    setup_call_cleanup(( tmp_file_stream(binary, File, Stream), close(Stream) ),
                       once(Goal),
                       delete_file(File)).

%!  deliver(+Format:atom, +Source:atom, +File:text) is det.

deliver(Format, Source, File) :-
    memberchk(Format, [dot, gv]),
    !,
    copy_file(Source, File).
deliver(Format, Source, File) :-
    with_temporary_file(Picture,
                        ( run_dot(['-T', Format, '-o', file(Picture), file(Source)]),
                          copy_file(Picture, File)
                        )).

%!  run_dot(+Arguments:list) is det.
%
%   An interrupt ends `dot` too.

run_dot(Arguments) :-
    (   absolute_file_name(path(dot), Dot, [access(execute), file_errors(fail)])
    ->  true
    ;   throw(error(existence_error(program, dot),
                    context(_, 'install Graphviz (Debian: graphviz), or draw to a .dot file')))
    ),
    setup_call_catcher_cleanup(
        process_create(Dot, Arguments, [stdin(null), stderr(pipe(Errors)), process(Process)]),
        read_string(Errors, _, Complaint),
        Catcher,
        end_process(Catcher, Process, Errors, Status)),
    (   Status == exit(0)
    ->  true
    ;   throw(error(process_error(Dot, Status), context(_, Complaint)))
    ).

%!  end_process(+Catcher, +Process:integer, +Errors:stream, -Status) is det.

end_process(Catcher, Process, Errors, Status) :-
    close(Errors),
    (   Catcher == exit
    ->  true
    ;   process_kill(Process, kill)
    ),
    process_wait(Process, Status).

%!  write_graph(+File:atom, +Statements:list) is det.

write_graph(File, Statements) :-
    setup_call_cleanup(( open(File, write, Out, [encoding(utf8)]), trie_new(Numbers) ),
                       ( format(Out, 'digraph picture {~n', []),
                         forall(member(Statement, Statements),
                                write_statement(Statement, Numbers, Out)),
                         format(Out, '}~n', [])
                       ),
                       ( trie_destroy(Numbers), close(Out) )).

%!  write_statement(+Statement, +Numbers:trie, +Out:stream) is det.

write_statement(Statement, Numbers, Out) :-
    must_be(ground, Statement),
    (   Statement =.. [Kind, Attributes],
        memberchk(Kind, [graph, node, edge])
    ->  format(Out, '  ~w', [Kind])
    ;   Statement = node(Id, Attributes)
    ->  node_number(Id, Numbers, Out, Node),
        format(Out, '  n~d', [Node])
    ;   Statement = edge(From, To, Attributes)
    ->  node_number(From, Numbers, Out, Tail),
        node_number(To, Numbers, Out, Head),
        format(Out, '  n~d -> n~d', [Tail, Head])
    ;   type_error(graph_statement, Statement)
    ),
    write_attributes(Attributes, Out).

%!  node_number(+Id, +Numbers:trie, +Out:stream, -Node:integer) is det.
%
%   Nodes are numbered, and declared, as they are first mentioned.

node_number(Id, Numbers, _, Node) :-
    trie_lookup(Numbers, Id, Node),
    !.
node_number(Id, Numbers, Out, Node) :-
    trie_property(Numbers, value_count(Node)),
    trie_insert(Numbers, Id, Node),
    format(Out, '  n~d', [Node]),
    write_attributes([label=Id], Out).

%!  write_attributes(+Attributes:list, +Out:stream) is det.

write_attributes(Attributes, Out) :-
    must_be(list, Attributes),
    maplist(attribute_text, Attributes, Texts),
    atomic_list_concat(Texts, ', ', Text),
    format(Out, ' [~w];~n', [Text]).

%!  attribute_text(+Attribute, -Text:string) is det.

attribute_text(Attribute, Text) :-
    (   ( Attribute = (Name=Value) ; Attribute =.. [Name, Value] ),
        atom(Name)
    ->  format(codes(Codes), '~w', [Value]),
        foldl(escape, Codes, 1-Escaped, _-[]),
        format(string(Text), '~w="~s"', [Name, Escaped])
    ;   type_error(attribute, Attribute)
    ).

%!  escape(+Code:code, +Before:pair, -After:pair) is det.
%
%   The pairs are of a position and the rest of the output. A long string is
%   continued on further lines, since `dot` reads only 16 KB of one.

escape(Code, Position-Codes, Next-Rest) :-
    Next is Position + 1,
    (   Position mod 1000 =:= 0
    ->  Break = '\\\n'
    ;   Break = ''
    ),
    escaped(Code, Text),
    format(codes(Codes, Rest), '~s~w', [Text, Break]).

%!  escaped(+Code:code, -Text:codes) is det.
%
%   Graphviz reads entities even in plain labels. Control characters, which SVG
%   forbids, become their Unicode pictures.

escaped(0'",  `\\"`) :- !.
escaped(0'\\, `\\\\`) :- !.
escaped(0'\n, `\\n`) :- !.
escaped(0'&,  `&amp;`) :- !.
escaped(Code, [Picture]) :- Code < 32, !, Picture is 0x2400 + Code.
escaped(Code, [Code]).

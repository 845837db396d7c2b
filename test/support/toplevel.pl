:- module(toplevel, []).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2]).
:- use_module(library(filesex), [link_file/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(scratch, [in_new_directory/1]).
:- use_module(transcript, [sittings/2]).
:- ensure_loaded(user:'../../tools/attach').

/** <module> Playing one sitting of a page

Prints what differs from the page, and nothing if all is as shown. The convention
is described in test/test_docs.pl.
*/

:- dynamic current_file/1.

:- public play/0.

%!  play is det.
%
%   The program's arguments are the page and the line where the sitting starts.

play :-
    current_prolog_flag(argv, Arguments),
    append(_, [Page, LineAtom], Arguments),
    atom_number(LineAtom, Line),
    set_prolog_flag(argv, []),
    set_prolog_flag(message_context, []),     % SWI-Prolog 10 names the thread unless it is interactive
    sittings(Page, Sittings),
    memberchk(Line-Steps, Sittings),
    checkout(Checkout),
    atom_concat(Checkout, examples, Examples),
    in_new_directory(( link_file(Examples, examples, symbolic), maplist(step(Page), Steps) )),
    set_prolog_flag(on_error, print),
    halt(0).

checkout(Checkout) :-
    module_property(toplevel, file(File)),
    atom_concat(Checkout, 'test/support/toplevel.pl', File).

step(_, libraries) :-
    forall(( member(Library, [lamarck, lamarck/circuit, lamarck/induce]),
             exists_source(library(Library))
           ),
           use_module(user:library(Library))).
step(_, file(File)) :-
    assertz(current_file(File)).
step(_, example(File)) :-
    consult(user:File).
step(Page, program(Line, Text)) :-
    current_file(File),
    setup_call_cleanup(open(File, append, Out, [encoding(utf8)]),
                       format(Out, '~w~n', [Text]),
                       close(Out)),
    style_check(-discontiguous),
    captured(load_files(user:File, [encoding(utf8), silent(true)]), Printed),
    compare_text(Page:Line, "The program", "", Printed).
step(Page, query(Line, Query, Shown)) :-
    (   squeezed(Shown, '')
    ->  captured(succeeds(Query), Printed),
        compare_text(Page:Line, Query, "...true.", Printed)
    ;   atomic_list_concat(Answers, ' ;\n', Shown),
        length(Answers, Count),
        captured(answer(Query, Count), Printed),
        compare_text(Page:Line, Query, Shown, Printed)
    ).

succeeds(Query) :-
    parse(Query, Goal, _),
    (   user:Goal
    ->  write('true.')
    ;   write('false.')
    ).

parse(Query, Goal, Names) :-
    term_string(Term, Query, [variable_names(Names), module(user)]),
    expand_goal(user:Term, Goal).

% Prints the first Count answers as the toplevel does.
answer(Query, Count) :-
    parse(Query, Goal, Names),
    Left = left(Count),
    (   user:Goal,
        print_bindings(Names),
        arg(1, Left, Wanted),
        Fewer is Wanted - 1,
        nb_setarg(1, Left, Fewer),
        (   Fewer > 0
        ->  format(' ;~n'),
            fail
        ;   format('.~n')
        )
    ->  true
    ;   format('false.~n')
    ).

print_bindings(Names) :-
    exclude(hidden, Names, Visible),
    equations(Visible, Equations),
    (   Equations == []
    ->  write(true)
    ;   maplist(name_variable, Visible),
        term_variables(Equations, Anonymous),
        maplist(=('$VAR'('_')), Anonymous),
        foldl(print_equation, Equations, '', _)
    ).

hidden(Name = _) :-
    sub_atom(Name, 0, 1, _, '_').

% Variables that have one value are shown as a chain: A = B, B = Value.
equations([], []).
equations([Name = Value|Names], Equations) :-
    (   append(Before, [Other = Same|After], Names),
        Same == Value
    ->  Equations = [Name = '$VAR'(Other)|Later],
        append([Other = Value|Before], After, Rest)
    ;   var(Value)
    ->  Equations = Later,
        Rest = Names
    ;   Equations = [Name = Value|Later],
        Rest = Names
    ),
    equations(Rest, Later).

name_variable(Name = Value) :-
    ignore(Value = '$VAR'(Name)).

print_equation(Name = Value, Separator, ',\n') :-
    format('~w~w = ~W', [Separator, Name, Value,
                         [ quoted(true), portray(true), numbervars(true), priority(699),
                           spacing(next_argument), module(user)
                         ]]).

:- meta_predicate captured(0, -).

% All that Goal prints, with its messages and the message of its exception.
captured(Goal, Printed) :-
    stream_property(Output, alias(user_output)),
    stream_property(Error, alias(user_error)),
    setup_call_cleanup(( tmp_file_stream(utf8, File, Out), redirect(Out, Out) ),
                       ignore(catch(Goal, Ball, print_message(error, Ball))),
                       ( redirect(Output, Error), close(Out) )),
    read_file_to_string(File, Text, [encoding(utf8)]),
    checkout(Checkout),
    working_directory(Folder, Folder),
    foldl(without, [Folder, Checkout], Text, Printed).

redirect(Output, Error) :-
    set_stream(Output, alias(user_output)),
    set_stream(Error, alias(user_error)),
    set_output(Output).

without(Part, Text, Rest) :-
    atomic_list_concat(Pieces, Part, Text),
    atomic_list_concat(Pieces, Rest).

compare_text(Place, Subject, Shown, Printed) :-
    squeezed(Shown, Pattern),
    squeezed(Printed, Text),
    atomic_list_concat(Parts, '|...', Pattern),
    atomic_list_concat(Parts, '...', Plain),
    atomic_list_concat([First|Pieces], '...', Plain),
    (   atom_concat(First, Rest, Text),
        follow(Pieces, Rest)
    ->  true
    ;   format('~n~w: ~w~n--- the page shows~n~w~n--- but it gives~n~w~n',
               [Place, Subject, Shown, Printed])
    ).

% Text has the pieces in order, with anything before each and nothing after the last.
follow([], '').
follow([Last], Text) :-
    !,
    sub_atom(Text, _, _, 0, Last).
follow([Piece|Pieces], Text) :-
    once(sub_atom(Text, _, _, After, Piece)),
    sub_atom(Text, _, After, 0, Rest),
    follow(Pieces, Rest).

squeezed(Text, Squeezed) :-
    split_string(Text, "\n", "", Lines),
    exclude(is_comment, Lines, Kept),
    atomic_list_concat(Kept, Joined),
    split_string(Joined, " \t", "", Words),
    atomic_list_concat(Words, Squeezed).

is_comment(Line) :-
    string_concat("%", _, Line).

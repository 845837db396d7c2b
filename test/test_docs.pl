/* Runs every query that README.md, docs/NAME.md and examples/NAME.pl show, and compares what comes
   back. One page alone:

       PAGES=docs/tutorial.md make test TESTS=test/test_docs.pl

   In a page, the blocks fenced as `prolog` are played in order at a toplevel that has loaded the
   pack's libraries, in an empty folder with a link to examples/.

     - Text that comes before any query in its block is added to the end of the current file,
       which is then consulted again. It must load without a warning.
     - A block that starts with a comment such as `% lamp.pl` starts afresh: a new toplevel, and a
       new current file of that name. Until then, the file is model.pl.
     - A block fenced as `prolog fragment` is not loaded, and may hold no query.
     - A query starts a line with `?- `. What follows, up to the next query, is what it prints and
       then its answers, with ` ;` between them. If nothing follows, it must succeed.
     - Layout and lines of comment do not count, `...` stands for any text, and variables whose
       names start with `_` are not shown.

   An example is consulted, and then the queries of its comment that starts `<examples>` are run.
*/

:- module(test_docs, []).
:- use_module(library(plunit)).
:- use_module(library(process)).
:- use_module(support/scratch).
:- use_module(support/transcript).

checkout(Checkout) :-
    module_property(test_docs, file(File)),
    file_directory_name(File, Tests),
    file_directory_name(Tests, Checkout).

page(Page) :-
    (   getenv('PAGES', Patterns)
    ->  true
    ;   Patterns = '*.md docs/*.md examples/*.pl'
    ),
    split_string(Patterns, " ", " ", Parts),
    member(Part, Parts),
    checkout(Checkout),
    directory_file_path(Checkout, Part, Pattern),
    expand_file_name(Pattern, Pages),
    member(Page, Pages).

sitting(Page, Line) :-
    page(Page),
    sittings(Page, Sittings),
    member(Line-_, Sittings).

% What goes wrong in one sitting, which has a process of its own.
complaints(Page, Line, Complaints) :-
    current_prolog_flag(executable, Swipl),
    checkout(Checkout),
    directory_file_path(Checkout, 'test/support/toplevel.pl', Toplevel),
    process_create(Swipl, ['-q', '-f', none, '--no-packs', '-g', 'toplevel:play', '-t', halt,
                           Toplevel, '--', Page, Line],
                   [stdin(null), stdout(pipe(Pipe)), stderr(pipe(Pipe)), process(Process)]),
    call_cleanup(read_string(Pipe, _, Output), close(Pipe)),
    process_wait(Process, Status),
    (   Status == exit(0)
    ->  Complaints = Output
    ;   format(string(Complaints), '~sThe toplevel ended with ~w.~n', [Output, Status])
    ).

page_complaints(Lines, Complaints) :-
    append(["```prolog"|Lines], ["```"], Block),
    with_file(md, Block, Page, complaints(Page, 0, Complaints)).

:- begin_tests(docs).

test(sitting, [forall(sitting(Page, Line)), Length == 0]) :-
    complaints(Page, Line, Complaints),
    format(user_error, '~s', [Complaints]),
    string_length(Complaints, Length).

test(right_answers_pass, Complaints == "") :-
    page_complaints([ "p(1). p(2).", "?- p(X), writeln(hello).", "hello", "X = 1 ;", "hello", "X = 2.",
                      "?- numlist(1, 20, L),", "   K = L.", "L = K, K = [1, 2|...].",
                      "?- p(3).", "false.", "?- atom_length(_, _).", "ERROR: ...instantiated..."
                    ],
                    Complaints).

test(wrong_answers_fail, [forall(member(Lines, [ ["?- X = 1.", "X = 2."],
                                                 ["?- writeln(a).", "true."],
                                                 ["?- X = 1.", "X = 1 ;", "X = 2."],
                                                 ["?- fail."],
                                                 ["p(Singleton)."]
                                               ])),
                          true(Complaints \== "")]) :-
    page_complaints(Lines, Complaints).

:- end_tests(docs).

:- module(scratch,
          [ with_file/4                 % +Extension, +Lines, -File, :Goal
          ]).
:- use_module(library(lists), [member/2]).

/** <module> Temporary files for tests
*/

:- meta_predicate with_file(+, +, -, 0).

%!  with_file(+Extension, +Lines, -File, :Goal) is semidet.
%
%   Calls Goal once, while File holds Lines in UTF-8.

with_file(Extension, Lines, File, Goal) :-
    setup_call_cleanup(tmp_file_stream(File, Out, [extension(Extension), encoding(utf8)]),
                       ( call_cleanup(forall(member(Line, Lines), format(Out, '~w~n', [Line])),
                                      close(Out)),
                         once(Goal)
                       ),
                       delete_file(File)).

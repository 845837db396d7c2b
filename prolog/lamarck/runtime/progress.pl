:- module(lamarck_progress, []).

/** <module> The progress line

A search or a grounding that has run for a second calls show_progress/1 a few times a second.
*/

:- public show_progress/1.

%!  show_progress(+Text:string) is det.
%
%   Rewrites the line if the main thread runs on a terminal. An empty Text erases it.

show_progress(Text) :-
    (   thread_self(main),
        stream_property(user_error, tty(true))
    ->  print_message(informational, lamarck(progress(Text)))
    ;   true
    ).

:- multifile prolog:message//1.

prolog:message(lamarck(progress(""))) -->
    !,
    [ at_same_line, '\r\e[K', flush ].
prolog:message(lamarck(progress(Text))) -->
    [ at_same_line, '\r% ~w\e[K'-[Text], flush ].

:- module(lamarck_progress, [search_traced/1]).
:- autoload(library(debug), [debug/3, debugging/1]).

/** <module> The progress line and the trace

A search or a grounding that has run for a second calls show_progress/1 a few times a second.
*/

:- public show_progress/1, show_trace/1.

%!  show_progress(+Text:string) is det.
%
%   Rewrites the line if the main thread runs on a terminal. An empty Text erases it.

show_progress(Text) :-
    (   thread_self(main),
        stream_property(user_error, tty(true))
    ->  print_message(informational, lamarck(progress(Text)))
    ;   true
    ).

%!  search_traced(-Traced:boolean) is det.
%
%   Nobody can have called debug/1 before its library is loaded, which saves loading it to ask.

search_traced(Traced) :-
    (   current_module(prolog_debug),
        debugging(lamarck(search))
    ->  Traced = true
    ;   Traced = false
    ).

%!  show_trace(+Text:string) is det.

show_trace(Text) :-
    debug(lamarck(search), '~w', [Text]).

:- multifile prolog:message//1.

prolog:message(lamarck(progress(""))) -->
    !,
    [ at_same_line, '\r\e[K', flush ].
prolog:message(lamarck(progress(Text))) -->
    [ at_same_line, '\r% ~w\e[K'-[Text], flush ].

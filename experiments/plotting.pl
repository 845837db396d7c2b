:- module(plotting, [plot/3]).
:- use_module(library(process), [process_create/3]).

/** <module> Running gnuplot */

:- meta_predicate plot(+, 1, -).

%!  plot(+Stem, :Write, -Picture:atom) is det.
%
%   Stem is Folder/Name. Write puts a script that makes SVG on a stream. The script is kept beside
%   Picture.

plot(Folder/Name, Write, Picture) :-
    format(atom(Picture), "~w/~w.svg", [Folder, Name]),
    format(atom(Script), "~w/~w.gnuplot", [Folder, Name]),
    setup_call_cleanup(open(Script, write, Out), call(Write, Out), close(Out)),
    setup_call_cleanup(open(Picture, write, Svg),
                       process_create(path(gnuplot), [file(Script)], [stdout(stream(Svg))]),
                       close(Svg)).

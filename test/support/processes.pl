:- module(test_processes,
          [ run_program/4,              % +Words, +Seconds, -Status, -Output
            prolog_command/3,           % +Files, +Goal, -Words
            installed/1                 % +Program
          ]).
:- use_module(library(process), [process_create/3, process_wait/2]).

/** <module> Running other processes */

%!  run_program(+Words:list, +Seconds:number, -Status, -Output:string) is det.
%
%   Output is all that the command printed. Status is exit(124) if it took more than Seconds.

run_program(Words, Seconds, Status, Output) :-
    process_create(path(timeout), ['--kill-after=5', Seconds|Words],
                   [stdin(null), stdout(pipe(Pipe)), stderr(pipe(Pipe)), process(Process)]),
    call_cleanup(read_string(Pipe, _, Output), close(Pipe)),
    process_wait(Process, Status).

%!  prolog_command(+Files:list, +Goal, -Words:list) is det.
%
%   Words start this swipl with the checkout attached, to load Files into `user` and call Goal there.

prolog_command(Files, Goal, [Swipl, '-q', '-f', Attach, '--no-packs', '-g', Text, '-t', halt]) :-
    current_prolog_flag(executable, Swipl),
    module_property(test_processes, file(Here)),
    absolute_file_name('../../tools/attach.pl', Attach, [relative_to(Here)]),
    format(atom(Text), "~k", [(load_files(Files, []), call(Goal))]).

%!  installed(+Program:atom) is semidet.

installed(Program) :-
    absolute_file_name(path(Program), _, [access(execute), file_errors(fail)]).

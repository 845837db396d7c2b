:- module(icarus,
          [ simulated_log/4,            % +Sources, +Defect, +Rows, +Log
            write_lines/2,              % +File, +Lines
            succeeds/1                  % +Words
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(processes).

/** <module> Logs from Icarus Verilog

An oracle that shares nothing with the pack or with Yosys. It works in the current folder, on a module

    top(input clk, rst, input [7:0] in, output [7:0] out)
*/

%!  simulated_log(+Sources:list, +Defect:text, +Rows:integer, +Log:atom) is det.
%
%   Log gets a row for each clock cycle, with a reset in the first and now and then, and random inputs.
%   Defect is a statement that is run first, such as "force dut.n = 1;".

simulated_log(Sources, Defect, Rows, Log) :-
    format(string(Loop), 'for (row = 0; row < ~d; row = row + 1) begin', [Rows]),
    write_lines('bench.v',
                [ "module bench; reg clk = 0, rst; reg [7:0] in; wire [7:0] out; integer row, log;",
                  "top dut(.clk(clk), .rst(rst), .in(in), .out(out));",
                  "initial begin log = $fopen(\"bench.csv\"); $fdisplay(log, \"rst,in,out\");", Defect, Loop,
                  "rst = row % 23 == 0; in = $random; #5 $fdisplay(log, \"%b,%b,%b\", rst, in, out);",
                  "clk = 1; #5 clk = 0; end $fclose(log); end endmodule"
                ]),
    succeeds([iverilog, '-o', 'bench.vvp', 'bench.v'|Sources]),
    succeeds([vvp, 'bench.vvp']),
    rename_file('bench.csv', Log).

%!  write_lines(+File:atom, +Lines:list) is det.

write_lines(File, Lines) :-
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]),
                       forall(member(Line, Lines), format(Out, '~w~n', [Line])),
                       close(Out)).

%!  succeeds(+Words:list) is det.
%
%   Runs a command, without the sanitizer that may have been loaded ahead of Prolog.

succeeds(Words) :-
    run_program([env, '-u', 'LD_PRELOAD'|Words], 60, Status, Output),
    (   Status == exit(0)
    ->  true
    ;   throw(error(process_error(Words, Status), context(_, Output)))
    ).

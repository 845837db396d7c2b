:- module(lamarck_circuit_netlist,
          [ read_netlist/2              % +File, -Facts
          ]).
:- use_module('../runtime/core', []).
:- use_module(messages, []).

/** <module> Reading netlists

The readers are in c/netlist/. This module gives them the text, and makes errors
of their complaints.
*/

%!  read_netlist(+File, -Facts:list) is det.
%
%   Facts are input(Net), output(Net), constant(Net, Value), gate(Net, Kind, Pins),
%   with each gate after those that drive its pins, and idle(Net) for an input that
%   no gate reads.

read_netlist(File, Facts) :-
    absolute_file_name(File, Path, [access(read)]),
    netlist_format(Path, Format),
    setup_call_cleanup(open(Path, read, In, [encoding(utf8), bom(true)]),
                       read_text(In, Path, Text),
                       close(In)),
    catch(lamarck_core:netlist_facts(Format, Text, Facts),
          netlist(Cause, Line, Culprit, Wanted, Number),
          reject(Cause, Culprit, Wanted, Number, file(Path, Line, -1, _))).

%!  read_text(+In:stream, +Path:atom, -Text:string) is det.

read_text(In, Path, Text) :-
    Limit = 250_000_000,
    read_string(In, Limit, Text),
    (   at_end_of_stream(In)
    ->  true
    ;   line_count(In, Line),
        reject(limit, '', characters, Limit, file(Path, Line, -1, _))
    ).

%!  netlist_format(+Path:atom, -Format:atom) is det.

netlist_format(Path, Format) :-
    file_name_extension(_, Extension, Path),
    downcase_atom(Extension, Lower),
    (   memberchk(Lower, [v, sv, vg, gv, verilog])
    ->  Format = verilog
    ;   Format = bench
    ).

%!  reject(+Cause:atom, +Culprit:atom, +Wanted:atom, +Number:integer, +Place) is det.

reject(Cause, Culprit, Wanted, Number, Place) :-
    (   problem(Cause, Culprit, Wanted, Number, Problem)
    ->  true
    ;   Problem =.. [Cause, Culprit]
    ),
    throw(error(syntax_error(netlist(Problem)), Place)).

%!  problem(+Cause:atom, +Culprit:atom, +Wanted:atom, +Number:integer, -Problem) is semidet.
%
%   The problems that are not just a cause and its culprit.

problem(expected, Found, Wanted, _, expected(Wanted, Found)).
problem(driven_twice, Net, _, Line, driven_twice(Net, Line)).
problem(limit, _, Things, Limit, limit(Things, Limit)).
problem(Cause, '', _, _, Cause).

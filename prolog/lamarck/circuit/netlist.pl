:- module(lamarck_circuit_netlist,
          [ read_netlist/4              % +Files, +Settings, -Facts, -Notes
          ]).
:- use_module('../runtime/core', []).
:- use_module(messages, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- autoload(yosys, [have_yosys/0, yosys_netlist/5]).

/** <module> Reading netlists

The readers of .bench and of flat structural Verilog are in c/netlist/. This module gives them the
text, and makes errors of their complaints. All else goes to Yosys.
*/

%!  read_netlist(+Files, +Settings:dict, -Facts:list, -Notes:list) is det.
%
%   Files is a file or a list of them, and Settings has `liberty` and `top`. Facts are input(Net),
%   output(Net), constant(Net, Value), gate(Net, Kind, Pins), with each gate after those that drive its
%   pins, idle(Net) for an input that no gate reads, and loose(Net) for one that need not be observed.
%   Notes are what the rules of a model do not need:
%
%     | flip_flop(Q, D)          | The input Q is a flip-flop that stores the output D |
%     | clock(Q, Edge, Net)      | It does so on the `rising` or `falling` edge of Net |
%     | forced(Q, Net)           | Net is Q after its asynchronous controls, and is what gates read |
%     | cell(Net, Cell)          | The instance Cell drives Net |
%     | inside(Net, Owner)       | The file has no name for Net, which is part of the logic of Owner |
%     | bus(Name, Left, Right)   | The file declares Name[Left:Right] |

read_netlist(Files, Settings, Facts, Notes) :-
    read_files(Files, Settings, Read, Notes),
    (   memberchk(clock(_, _, _), Notes)
    ->  clock_inputs(Read, Loose),
        append(Read, Loose, Facts)
    ;   Facts = Read
    ).

%!  clock_inputs(+Facts:list, -Loose:list) is det.
%
%   A clock need not be observed, even if it drives buffers. Loose has the inputs that gates read, but
%   on which no output depends.

clock_inputs(Facts, Loose) :-
    reverse(Facts, Backwards),
    setup_call_cleanup(
        trie_new(Settled),
        ( forall(( member(Fact, Facts), member(Fact, [output(Net), idle(Net), loose(Net)]) ),
                 ignore(trie_insert(Settled, Net))),
          forall(( member(gate(Net, _, Pins), Backwards), trie_lookup(Settled, Net, _), member(Pin, Pins) ),
                 ignore(trie_insert(Settled, Pin))),
          findall(loose(Net), ( member(input(Net), Facts), \+ trie_lookup(Settled, Net, _) ), Loose)
        ),
        trie_destroy(Settled)).

%!  read_files(+Files, +Settings:dict, -Facts:list, -Notes:list) is det.

read_files(Files, Settings, Facts, Notes) :-
    _{liberty:Liberty, top:Top} :< Settings,
    maplist(paths, [Files, Liberty], [Paths, Libraries]),
    (   Paths = [Path],
        netlist_format(Path, Format),
        ( Format == bench ; Format-Libraries-Top == verilog-[]-none )
    ->  catch(own_netlist(Format, Path, Facts, Notes),
              error(syntax_error(netlist(Problem)), Place),
              second_opinion(Format, Path, Problem, Place, Facts, Notes))
    ;   Paths == []
    ->  throw(error(domain_error(non_empty_list, []), context(_, 'give a netlist')))
    ;   maplist(source, Paths, Sources),
        yosys_netlist(Sources, Libraries, Top, Facts, Notes)
    ).

%!  paths(+Files, -Paths:list(atom)) is det.

paths(Files, Paths) :-
    ( is_list(Files) -> maplist(path, Files, Paths) ; paths([Files], Paths) ).

%!  path(+File, -Path:atom) is det.

path(File, Path) :-
    absolute_file_name(File, Path, [access(read)]).

%!  source(+Path:atom, -Source:pair) is det.

source(Path, Format-Path) :-
    netlist_format(Path, Format),
    (   Format == bench
    ->  throw(error(domain_error(netlist_for_yosys, Path),
                    context(_, 'a .bench file cannot be one of several')))
    ;   true
    ).

%!  own_netlist(+Format:atom, +Path:atom, -Facts:list, -Notes:list) is det.

own_netlist(Format, Path, Facts, Notes) :-
    setup_call_cleanup(open(Path, read, In, [encoding(utf8), bom(true)]),
                       read_text(In, Path, Text),
                       close(In)),
    catch(lamarck_core:netlist_facts(Format, Text, Facts, Notes),
          netlist(Cause, Line, Culprit, Wanted, Number),
          reject(Cause, Culprit, Wanted, Number, file(Path, Line, -1, _))).

%!  second_opinion(+Format:atom, +Path:atom, +Problem, +Place, -Facts:list, -Notes:list) is det.
%
%   Our reader has refused the file. Where both find a net at fault, it knows the line best.

second_opinion(Format, Path, Problem, Place, Facts, Notes) :-
    (   ( Format == bench ; beyond_help(Problem) )
    ->  throw(error(syntax_error(netlist(Problem)), Place))
    ;   have_yosys
    ->  catch(yosys_netlist([verilog-Path], [], none, Facts, Notes),
              error(syntax_error(netlist(Other)), Elsewhere),
              (   same_problem(Problem, Other)
              ->  throw(error(syntax_error(netlist(Problem)), Place))
              ;   throw(error(syntax_error(netlist(Other)), Elsewhere))
              ))
    ;   throw(error(syntax_error(netlist(needs_yosys(Problem))), Place))
    ).

%!  beyond_help(+Problem) is semidet.

beyond_help(loop(_)).
beyond_help(unclosed(_)).
beyond_help(limit(Things, _)) :-
    Things \== 'inputs of a truth table'.

%!  same_problem(+Ours, +Theirs) is semidet.

same_problem(undriven(Net), undriven(Net)).
same_problem(driven_twice(_, _), several_drivers(_)).
same_problem(unknown_cell(Cell), unknown_cell(Cell)).
same_problem(flip_flop_ports(Cell), unknown_cell(Cell)).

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
    ;   memberchk(Lower-Known, [blif-blif, eblif-blif, aag-aiger, aig-aiger])
    ->  Format = Known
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

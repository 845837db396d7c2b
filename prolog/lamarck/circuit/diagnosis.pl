:- module(lamarck_circuit_diagnosis,
          [ diagnose/4                  % +Netlist, +Vectors, +Settings, -Candidates
          ]).
:- use_module('../runtime/deadline', [with_deadline/2]).
:- use_module(additions, [base_fit/3]).
:- use_module(candidates, [ranked_candidates/5]).
:- use_module(clocks, [check_one_clock/2]).
:- use_module(fault_search, [search_faults/4]).
:- use_module(log, [expect_evidence/2, read_log/4]).
:- use_module(messages, []).
:- use_module(model, [circuit_note/2, with_defect_model/4]).
:- use_module(netlist, [read_netlist/4]).
:- use_module(printing, []).
:- use_module(trials, [log_costs/4, misfit_cost/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, numlist/3]).

/** <module> From a netlist and a log to candidates

The steps, each with its file:

  1. faults/defects.pl is a model of the circuit with any defect, and the log gives its cases.
  2. trials.pl has the engine measure how well given faults account for the log.
  3. fault_search.pl seeks the best set of faults. It asks additions.pl for the best to add to some
     others, which asks bridges.pl for the other ends of bridges and first_state.pl for first states.
  4. candidates.pl ranks what was found.
*/

%!  diagnose(+Netlist, +Vectors, +Settings:dict, -Candidates:list(dict)) is det.

diagnose(Netlist, Vectors, Untimed, Candidates) :-
    with_deadline(Untimed, Settings),
    read_netlist(Netlist, Settings, Facts, Notes),
    with_defect_model(Facts, Notes, Module, diagnose_in(Module, Vectors, Settings, Found, Report)),
    get_dict(report, Settings, Report),
    Candidates = Found.

%!  diagnose_in(+Module:atom, +Vectors, +Settings:dict, -Candidates:list(dict), -Report:dict) is det.

diagnose_in(Module, Vectors, Settings, Candidates, Report) :-
    read_log(Vectors, Module, Settings, Log),
    (   get_dict(sequential, Settings, true)
    ->  check_one_clock(Module, Log),
        forall(Module:flip_flop(Q, _), assertz(Module:clocked(Q)))
    ;   true
    ),
    expect_evidence(Log, compared(Module)),
    log_setup(Module, Log, Hopeful),
    base_fit(Hopeful, [], _-fit(State, Misfit, _)),
    Misfit = misfit(Failing, FailingRows, Unknown),
    get_dict(rows, Log, Rows),
    length(Rows, RowCount),
    foldl(foldl(count_compared(Module)), Rows, 0, Bits),
    Report = report{rows:RowCount, bits:Bits, failing:Failing, failing_rows:FailingRows, unknown:Unknown},
    check_predicted(Module, Log, Report),
    (   Failing =:= 0
    ->  Candidates = []
    ;   put_dict(unknown, Hopeful, Unknown, Setup),
        misfit_cost(Setup, Misfit, Cost),
        Sound = Cost-fit(State, Misfit, []),
        search_faults(Setup, Sound, Settings, Fits),
        get_dict(ranks, Settings, Ranks),
        ranked_candidates(Setup, Sound, Fits, Ranks, Candidates)
    ).

%!  compared(+Module:atom, +Port) is semidet.
%
%   The log's value for Port was read from the circuit, and not applied to it.

compared(Module, Port) :-
    ( Module:input(Port) -> Module:clocked(Port) ; true ).

%!  count_compared(+Module:atom, +Observation, +Before:nonneg, -After:nonneg) is det.

count_compared(Module, obs(Port, _), Before, After) :-
    ( compared(Module, Port) -> After is Before + 1 ; After = Before ).

%!  log_setup(+Module:atom, +Log:dict, -Setup:dict) is det.
%
%   Tells the model what the log has. Setup is as in trials.pl.

log_setup(Module, Log, Setup) :-
    _{ports:Logged, loose:Loose, rows:Cases} :< Log,
    forall(member(Port, Logged),
           ( compared(Module, Port) -> assertz(Module:compared(Port)) ; assertz(Module:applied(Port)) )),
    forall(member(Port, Loose), assertz(Module:loose(Port))),
    (   Module:input(Input),
        \+ Module:idle(Input),
        ( Module:loose(Input) ; \+ Module:applied(Input) )
    ->  assertz(Module:three_valued)
    ;   true
    ),
    findall(Port, Module:compared(Port), Ports),
    findall(Q, Module:clocked(Q), Clocked),
    sort(Clocked, Qs),
    findall(Net, Module:site(Net), Sites),
    maplist(length, [Sites, Cases, Ports], [SiteCount, RowCount, PortCount]),
    log_costs(SiteCount, RowCount, PortCount, Costs),
    Last is RowCount - 1,
    numlist(0, Last, Rows),
    Setup = setup{module:Module, cases:Cases, rows:Rows, ports:Ports, flip_flops:Qs,
                  sites:SiteCount, costs:Costs, unknown:0}.

%!  check_predicted(+Module:atom, +Log:dict, +Report:dict) is det.
%
%   No circuit is to pass for sound because little could be said of it.

check_predicted(Module, Log, Report) :-
    _{bits:Bits, unknown:Unknown, failing:Failing} :< Report,
    get_dict(path, Log, Path),
    (   Module:flip_flop(_, _),
        \+ Module:clocked(_),
        \+ ( Module:flip_flop(Q, _), Module:applied(Q) ),
        Unknown > 0
    ->  throw(error(syntax_error(vectors(no_state)), file(Path, 1, -1, _)))
    ;   Unknown =:= Bits
    ->  absent_inputs(Module, Inputs),
        throw(error(syntax_error(vectors(unpredictable(Inputs))), file(Path, 1, -1, _)))
    ;   Failing =:= 0,
        2 * Unknown > Bits
    ->  absent_inputs(Module, Inputs),
        print_message(warning, lamarck(mostly_unknown(Path, Unknown, Bits, Inputs)))
    ;   true
    ).

%!  absent_inputs(+Module:atom, -Inputs:list(atom)) is det.

absent_inputs(Module, Inputs) :-
    findall(Net,
            ( Module:input(Net),
              \+ ( Module:applied(Net) ; Module:clocked(Net) ; Module:idle(Net) ; Module:loose(Net) ),
              \+ circuit_note(Module, clock(_, _, Net))
            ),
            Inputs).

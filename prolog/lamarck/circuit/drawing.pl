:- module(lamarck_circuit_drawing,
          [ draw/3                      % +Module, +File, +Settings
          ]).
:- use_module(library(lamarck), [revise/2]).
:- use_module('../model/model', [settings_cases/2]).
:- use_module('../runtime/picture', [render_graph/2]).
:- use_module(candidates, [fault_net/2]).
:- use_module(excerpt, [excerpt/6]).
:- use_module(model, [circuit_net/2]).
:- use_module(printing, [is_candidate/1]).
:- use_module(simulation, [failing_nets/3]).
:- use_module(truth_tables, [table_name/3]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [clumped/2, flatten/2, member/2, nth1/3]).
:- autoload(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> Drawing a circuit

Signals run from left to right. A suspect is filled in amber, and a net that fails
has a red outline, so that a gate can be both; each also says so in words. A pin
whose driver is left out is a grey name.
*/

%!  draw(+Module:atom, +File, +Settings:dict) is det.

draw(Module, File, Settings) :-
    settings_cases(Settings, Cases),
    _{suspects:Given, max_gates:Room} :< Settings,
    failing_nets(Module, Cases, Violations),
    (   Given \== none
    ->  Suspects = Given
    ;   Violations \== [],
        revise(Module:Revision, [cases(Cases)])
    ->  Suspects = Revision
    ;   Suspects = []
    ),
    msort(Violations, Ordered),
    clumped(Ordered, Failures),
    worst(Room, Failures, Failing),
    flatten(Suspects, Flat),
    findall(Suspicion, ( foremost(Flat, Room, Suspect), suspicion(Module, Suspect, Suspicion) ), Unsorted),
    sort(Unsorted, Suspicions),
    pairs_keys(Suspicions, Repeated),
    sort(Repeated, Suspected),
    excerpt(Module, Suspected, Failing, Room, Nets, Shortcuts),
    Scene = scene{module:Module, cases:Cases, failures:Failures, suspicions:Suspicions,
                  nets:Nets, shortcuts:Shortcuts},
    findall(Statement, statement(Scene, Statement), Statements),
    render_graph(File, Statements).

%!  worst(+Room:integer, +Failures:list(pair), -Nets:list(atom)) is det.
%
%   Nets is an ordered set of those that fail most often. They take half of Room at most.

worst(Room, Failures, Nets) :-
    sort(2, @>=, Failures, Ranked),
    Half is (Room + 1) // 2,
    findall(Net, limit(Half, member(Net-_, Ranked)), Unsorted),
    sort(Unsorted, Nets).

%!  foremost(+Suspects:list, +Room:integer, -Suspect) is nondet.
%
%   A ranking would fill the picture. So only the candidates of its best rank are shown, and only as many
%   shares as take half of Room.

foremost(Suspects, Room, Suspect) :-
    Suspects = [First|_],
    Half is (Room + 1) // 2,
    nth1(Place, Suspects, Each),
    (   is_candidate(Each)
    ->  _{rank:Rank, faults:Faults} :< Each,
        \+ ( is_candidate(First), get_dict(rank, First, Best), Best < Rank ),
        member(Suspect, Faults)
    ;   subsumes_term(_-_, Each)
    ->  Place =< Half,
        Suspect = Each
    ;   Suspect = Each
    ).

%!  suspicion(+Module:atom, +Suspect, -Suspicion:pair) is multi.
%
%   Suspicion pairs a net with what the picture says of it.

suspicion(Module, Suspect, Net-Text) :-
    (   ground(Suspect),
        findall(Own-Said, suspect_text(Suspect, Own, Said), [First|Others]),
        forall(member(Own-_, [First|Others]), circuit_net(Module, Own))
    ->  member(Net-Text, [First|Others])
    ;   throw(error(domain_error(suspect, Suspect),
                    context(draw_circuit/3, 'give a net of the circuit, or a fault such as ab(Net)')))
    ).

%!  suspect_text(+Suspect, -Net, -Text:atom) is nondet.

suspect_text(Suspect, Net, Text) :-
    (   Suspect = Fault-Share,
        number(Share)
    ->  suspect_text(Fault, Net, Plain),
        Percent is 100 * Share,
        format(atom(Text), '~w, ~0f%', [Plain, Percent])
    ;   compound(Suspect)
    ->  fault_net(Suspect, Net),
        (   fault_text(Suspect, Net, Format, Arguments)
        ->  format(atom(Text), Format, Arguments)
        ;   Text = suspect
        )
    ;   Net-Text = Suspect-suspect
    ).

%!  fault_text(+Fault, +Net, -Format:atom, -Arguments:list) is semidet.

fault_text(stuck(_, Value), _, 'stuck at ~w', [Value]).
fault_text(stuck_pin(_, Pin, Value), _, 'pin ~w stuck at ~w', [Pin, Value]).
fault_text(stuck_output(_, Value), _, 'output stuck at ~w', [Value]).
fault_text(inverted(_), _, inverted, []).
fault_text(wrong_gate(_, Kind), _, 'acts as ~w', [Kind]).
fault_text(bridge(One, Another, _), Net, 'bridged to ~w', [Other]) :-
    ( Net == One -> Other = Another ; Other = One ).
fault_text(intermittent(Fault), Net, 'at times ~@', [format(Format, Arguments)]) :-
    fault_text(Fault, Net, Format, Arguments).

%!  statement(+Scene:dict, -Statement) is nondet.

statement(Scene, graph([rankdir='LR', nodesep=0.2, ranksep=0.4, fontname='Helvetica',
                        label=Caption])) :-
    findall(Line, omission(Scene, Line), Lines),
    atomic_list_concat(Lines, Caption).
statement(_, node([fontname='Helvetica', fontsize=11, height=0.3, width=0.4, margin='0.08,0.04'])).
statement(_, edge([fontname='Helvetica', fontsize=10, arrowsize=0.6, color=gray35])).
statement(Scene, node(Net, [label=Label|Attributes])) :-
    get_dict(nets, Scene, Nets),
    member(Net, Nets),
    findall(Lines-Look, aspect(Scene, Net, Lines, Look), Aspects),
    findall(Line, ( member(Lines-_, Aspects), member(Line, Lines) ), AllLines),
    atomic_list_concat([Net|AllLines], '\n', Label),
    findall(Attribute, ( member(_-Look, Aspects), member(Attribute, Look) ), Attributes).
statement(Scene, Statement) :-
    _{module:Module, nets:Nets, shortcuts:Shortcuts} :< Scene,
    member(Net, Nets),
    Module:gate(Net, _, Pins),
    (   member(Pin, Pins),
        ord_memberchk(Pin, Nets),
        Statement = edge(Pin, Net, [])
    ;   \+ memberchk(shortcut(_, Net, _), Shortcuts),
        findall(Pin, ( member(Pin, Pins), \+ ord_memberchk(Pin, Nets) ), Outside),
        cut_pins(Outside, Label),
        (   Statement = node(cut(Net), [label=Label, shape=plain, fontcolor=gray45, fontsize=9])
        ;   Statement = edge(cut(Net), Net, [color=gray70])
        )
    ).
statement(Scene, edge(From, To, [style=dashed, label=Label])) :-
    get_dict(shortcuts, Scene, Shortcuts),
    member(shortcut(From, To, Gates), Shortcuts),
    (   Gates =:= 1
    ->  Label = '1 gate'
    ;   format(atom(Label), '~D gates', [Gates])
    ).

%!  omission(+Scene:dict, -Line:atom) is nondet.
%
%   Line tells of something that is only shown in part.

omission(Scene, Line) :-
    _{module:Module, nets:Nets, failures:Failures} :< Scene,
    (   Things = gates,
        aggregate_all(count, Module:gate(_, _, _), All),
        aggregate_all(count, ( member(Net, Nets), Module:gate(Net, _, _) ), Shown)
    ;   Things = 'failing nets',
        length(Failures, All),
        aggregate_all(count, ( member(Net, Nets), memberchk(Net-_, Failures) ), Shown)
    ),
    Shown < All,
    format(atom(Line), '~n~D of ~D ~w', [Shown, All, Things]).

%!  cut_pins(+Pins:list(atom), -Label:atom) is semidet.

cut_pins(Pins, Label) :-
    length(Pins, Count),
    (   Count > 3
    ->  format(atom(Label), '~D pins', [Count])
    ;   Count > 0,
        atomic_list_concat(Pins, '\n', Label)
    ).

%!  aspect(+Scene:dict, +Net:atom, -Lines:list(atom), -Attributes:list) is nondet.
%
%   One thing that the node of Net shows: what drives it, that it is an output, what
%   was observed on it, or what it is suspected of.

aspect(Scene, Net, Lines, [shape=Shape]) :-
    get_dict(module, Scene, Module),
    (   Module:gate(Net, Kind, Pins)
    ->  gate_text(Kind, Pins, Text),
        Lines = [Text],
        Shape = box
    ;   Lines = [],
        Shape = ellipse
    ).
aspect(Scene, Net, [], [peripheries=2]) :-
    get_dict(module, Scene, Module),
    Module:output(Net).
aspect(Scene, Net, [Line], Look) :-
    _{cases:Cases, failures:Failures} :< Scene,
    (   memberchk(Net-Count, Failures)
    ->  failure_text(Cases, Net, Count, Line),
        Look = [color='#c81e1e', fontcolor='#a01010', penwidth=2]
    ;   Cases = [Case],
        memberchk(obs(Net, Value), Case),
        format(atom(Line), '= ~w', [Value]),
        Look = []
    ).
aspect(Scene, Net, [Text], [style=filled, fillcolor='#ffd98a']) :-
    get_dict(suspicions, Scene, Suspicions),
    member(Net-Text, Suspicions).

%!  gate_text(+Kind, +Pins:list(atom), -Text:atom) is det.

gate_text(lut(Table), Pins, Text) :-
    !,
    length(Pins, Count),
    (   table_name(Table, Count, Name)
    ->  Text = Name
    ;   Table < 1 << 16
    ->  format(atom(Text), 'LUT 0x~16r', [Table])
    ;   Text = 'LUT'
    ).
gate_text(Kind, _, Text) :-
    upcase_atom(Kind, Text).

%!  failure_text(+Cases:list(list), +Net:atom, +Count:integer, -Text:atom) is det.

failure_text([Case], Net, _, Text) :-
    memberchk(obs(Net, Value), Case),
    !,
    Expected is 1 - Value,
    format(atom(Text), '= ~w, not ~w', [Value, Expected]).
failure_text(Cases, _, Count, Text) :-
    length(Cases, All),
    format(atom(Text), 'fails ~D of ~D', [Count, All]).

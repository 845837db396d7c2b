:- module(bench_peers, [measure_peer/3]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(http/json), [atom_json_dict/3]).
:- use_module(library(lists), [append/3, last/2, member/2, min_member/2]).
:- use_module(library(settings), [setting/2]).
:- use_module('../support/processes').
:- use_module(measure).

/** <module> The peers: clingo, and Weka's JRip

A peer's warm time is what it reports for solving or learning alone. clingo runs with each of its
two strategies, and the better run counts.
*/

%!  measure_peer(+Job:dict, -Peer:atom, -Figures) is semidet.
%
%   Fails if the job has no `peer`, or that is not installed.

measure_peer(Job, Peer, Figures) :-
    get_dict(peer, Job, Description),
    peer(Description, Peer, Figures).

peer(clingo(Files), Peer, Figures) :-
    installed(clingo),
    maplist(clingo(Files), [usc, bb], Runs),
    min_member(_-Strategy-Figures, Runs),
    atom_concat('clingo ', Strategy, Peer).
peer(jrip(File, Task), 'JRip', Figures) :-
    Jar = '/usr/share/java/weka.jar',
    exists_file(Jar),
    installed(java),
    jrip_arguments(Task, Arguments),
    (   timed([java, '-cp', Jar, 'weka.classifiers.rules.JRip', '-t', File|Arguments],
              Wall, Kilobytes, exit(0), Lines),
        jrip_result(Task, Lines, Warm, Result)
    ->  Figures = figures(Wall, Warm, Kilobytes, Result)
    ;   Figures = unfinished('no answer')
    ).

%!  clingo(+Files:list, +Strategy:atom, -Run) is det.
%
%   Run is Merit-Strategy-Figures; the run that is cheapest, and then quickest, sorts first. The
%   notice of the time limit, which starts with three stars, can land in the middle of a line.

clingo(Files, Strategy, Merit-Strategy-Figures) :-
    setting(bench_measure:limit, Limit),
    format(atom(Time), "--time-limit=~0f", [Limit]),
    atom_concat('--opt-strategy=', Strategy, Choice),
    (   timed([clingo, '--outf=2', '--quiet=2', '--warn=none', Time, Choice|Files],
              Wall, Kilobytes, exit(_), Lines),
        findall(Data, ( member(Line, Lines), atomic_list_concat([Data|_], '***', Line) ), Json),
        atomic_list_concat(Json, Text),
        catch(atom_json_dict(Text, Summary, []), error(syntax_error(_), _), fail),
        Summary.'Models'.'Number' > 0
    ->  clingo_result(Summary, Cost, Result),
        Merit = Cost-Wall,
        Figures = figures(Wall, Summary.'Time'.'Solve', Kilobytes, Result)
    ;   Merit = none-0,
        Figures = unfinished('no answer')
    ).

clingo_result(Summary, Cost, Result) :-
    (   get_dict('Costs', Summary.'Models', [Cost])
    ->  (   get_dict('Result', Summary, "OPTIMUM FOUND")
        ->  Result = proved(Cost)
        ;   Result = cost(Cost)
        )
    ;   Cost = 0,
        Result = solved
    ).

jrip_arguments(learn, ['-no-cv']).
jrip_arguments(folds(Folds), ['-x', Folds]).

jrip_result(learn, Lines, Seconds, conditions(Conditions)) :-
    number_after(["Time", "taken", "to", "build", "model:"], Lines, Seconds),
    aggregate_all(count,
                  ( member(Line, Lines),
                    ( sub_string(Line, _, _, _, ") and (") ; sub_string(Line, _, _, _, ") => ") )
                  ),
                  Conditions).
jrip_result(folds(_), Lines, none, percent(Percent)) :-
    number_after(["Correctly", "Classified", "Instances", _], Lines, Exact),
    Percent is round(10 * Exact) / 10.0.

% The number that follows Words, on the last line that begins with them.
number_after(Words, Lines, Number) :-
    findall(Text,
            ( member(Line, Lines),
              split_string(Line, " ", " ", Parts),
              append(Words, [Text|_], Parts)
            ),
            Texts),
    last(Texts, Last),
    number_string(Number, Last).

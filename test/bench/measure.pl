:- module(bench_measure,
          [ measure/2,                  % +Job, -Figures
            timed/5,                    % +Words, -Wall, -Kilobytes, ?Status, -Lines
            revision_job/4,             % +Files, +Setup, +Options, -Job
            search_options/1,           % -Options
            model_file/2,               % +Name, -File
            write_facts/3,              % +File, ?Fact, :Generator
            write_csv/3,                % +File, ?Row, :Generator
            stored/4,                   % +Stem, +Term, -Read, -Fetch
            data_file/2                 % +Extensions, -File
          ]).
:- use_module(library(filesex), [directory_member/3]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(settings)).
:- use_module('../support/processes').

/** <module> Timing a job in a new process

A job is a dict. Its `files` are loaded, and `setup` and then `goal` are called, which binds
`result`. The _cold_ time is that of the whole process up to there; the _warm_ time is that of `goal`
called again.

Figures are figures(Cold, Warm, PeakKilobytes, Result) or unfinished(Reason).
*/

:- setting(limit, number, env('LIMIT', 20), 'Seconds that a search may take').
:- setting(data, atom, env('DATA', ''), 'A folder of netlists and tables').
:- setting(tune, atom, env('TUNE', ''), 'Tuning constants, as name=value, name=value').

:- meta_predicate write_facts(+, ?, 0), write_csv(+, ?, 0).

%!  measure(+Job:dict, -Figures) is det.

measure(Job, Figures) :-
    _{files:Files, setup:Setup, goal:Goal, result:Result} :< Job,
    term_variables(Setup, Given),
    copy_term(Given-Goal, Given-Again),
    tuning(Tune),
    Run = (   Tune,
              Setup,
              Goal
          ->  get_time(Start),
              once(( between(1, inf, Calls), \+ \+ Again, get_time(End), End > Start + 0.2 )),
              Outcome = repeated(Calls, Start, End, Result)
          ;   Outcome = failed
          ),
    prolog_command(Files, ( catch(Run, error(Outcome, _), true), format("~N~q~n", [Outcome]) ), Words),
    (   timed(Words, Wall, Kilobytes, exit(0), Lines)
    ->  last(Lines, Line),
        term_string(Outcome, Line),
        figures(Outcome, Wall, Kilobytes, Figures)
    ;   Figures = unfinished('no answer')
    ).

tuning(Goal) :-
    setting(tune, Text),
    format(string(List), "[~w]", [Text]),
    term_string(Settings, List),
    Goal = ( Settings == [] -> true ; forall(member(Name=Value, Settings), lamarck_core:tune(Name, Value)) ).

figures(repeated(Calls, Start, End, Result), Wall, Kilobytes, Figures) =>
    Cold is Wall - (End - Start),
    Warm is (End - Start) / Calls,
    Figures = figures(Cold, Warm, Kilobytes, Result).
figures(Reason, _, _, Figures) =>
    Figures = unfinished(Reason).

%!  timed(+Words:list, -Wall:float, -Kilobytes:integer, ?Status, -Lines:list(string)) is semidet.
%
%   Shows the end of the output, and fails, if the process does not end with Status.

timed(Words, Wall, Kilobytes, Status, Lines) :-
    setting(limit, Limit),
    Patience is 30 + 10 * Limit,
    get_time(Start),
    run_program([time, '-q', '-f', '%M'|Words], Patience, Ending, Output),
    get_time(End),
    Wall is End - Start,
    split_string(Output, "\n", "\n", All),
    (   Ending = Status,
        once(append(Lines, [Last], All)),
        number_string(Kilobytes, Last)
    ->  true
    ;   string_length(Output, Length),
        Before is max(0, Length - 400),
        sub_string(Output, Before, _, 0, Tail),
        format(user_error, "~w: ~s~n", [Ending, Tail]),
        fail
    ).

%!  revision_job(+Files:list, +Setup, +Options:list, -Job:dict) is det.
%
%   A call of revise/2 on the model in Files, on one thread unless Options say otherwise.

revision_job(Files, Setup, Options, job{files:[library(lamarck)|Files], setup:Setup, goal:Goal,
                                        result:Result}) :-
    search_options(Defaults),
    append(Options, [report(Report)|Defaults], All),
    Goal = ( revise(_, All),
             get_dict(cost, Report, Cost),
             ( get_dict(optimal, Report, true) -> Result = proved(Cost) ; Result = cost(Cost) )
           ).

%!  search_options(-Options:list) is det.

search_options([threads(1), time_limit(Limit)]) :-
    setting(limit, Limit).

%!  model_file(+Name:atom, -File:atom) is det.

model_file(Name, File) :-
    module_property(bench_measure, file(Here)),
    absolute_file_name(models/Name, File, [relative_to(Here)]).

%!  write_facts(+File:atom, ?Fact, :Generator) is det.
%
%   Writes each solution, those of one predicate together, as both Prolog and clingo read them.

write_facts(File, Fact, Generator) :-
    findall(Fact, Generator, Facts),
    sort(Facts, Sorted),
    setup_call_cleanup(open(File, write, Out),
                       forall(member(One, Sorted), format(Out, "~q.~n", [One])),
                       close(Out)).

%!  write_csv(+File:atom, ?Row:list(atomic), :Generator) is det.

write_csv(File, Row, Generator) :-
    setup_call_cleanup(open(File, write, Out),
                       forall(Generator,
                              ( atomic_list_concat(Row, ',', Line), format(Out, "~a~n", [Line]) )),
                       close(Out)).

%!  stored(+Stem:atom, +Term, -Read, -Fetch) is det.
%
%   Fetch, called in another process, binds Read to Term.

stored(Stem, Term, Read, ( open(File, read, In, [type(binary)]), fast_read(In, Read), close(In) )) :-
    atom_concat(Stem, '.term', File),
    setup_call_cleanup(open(File, write, Out, [type(binary)]), fast_write(Out, Term), close(Out)).

%!  data_file(+Extensions:list(atom), -File:atom) is nondet.

data_file(Extensions, File) :-
    setting(data, Folder),
    Folder \== '',
    findall(Found, directory_member(Folder, Found, [recursive(true), extensions(Extensions)]), Files),
    sort(Files, Sorted),
    member(Relative, Sorted),
    absolute_file_name(Relative, File).

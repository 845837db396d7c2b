:- module(lamarck_deadline,
          [ with_deadline/2,            % +Settings0, -Settings
            seconds_left/2,             % +Deadline, -Seconds
            overdue_in/2,               % +Deadline, -Seconds
            time_limit_error/2,         % +Advice, -Error
            out_of_time/0
          ]).
:- use_module(core, []).

/** <module> The option time_limit/1

A Deadline is a time as get_time/1 gives it, or `inf` as a float. Work that has an answer stops at
its deadline. Work that has none is given a little longer, as c/base/job.h says, and is then
_overdue_.
*/

%!  with_deadline(+Settings0:dict, -Settings:dict) is det.
%
%   Settings has the key `deadline`. Unless Settings0 has one, its time limit starts now.

with_deadline(Settings0, Settings) :-
    (   get_dict(deadline, Settings0, _)
    ->  Settings = Settings0
    ;   get_dict(time_limit, Settings0, Seconds),
        (   Seconds =:= inf
        ->  Deadline = Seconds
        ;   get_time(Now),
            Deadline is Now + Seconds
        ),
        put_dict(deadline, Settings0, Deadline, Settings)
    ).

%!  seconds_left(+Deadline:float, -Seconds:float) is det.

seconds_left(Deadline, Seconds) :-
    (   Deadline =:= inf
    ->  Seconds = Deadline
    ;   get_time(Now),
        Seconds is Deadline - Now
    ).

%!  overdue_in(+Deadline:float, -Seconds:float) is semidet.

overdue_in(Deadline, Seconds) :-
    Deadline < inf,
    seconds_left(Deadline, Left),
    lamarck_core:grace_period(Grace),
    Seconds is Left + Grace.

%!  time_limit_error(+Advice:atom, -Error) is det.

time_limit_error(Advice, error(resource_error(time_limit), context(_, Advice))).

%!  out_of_time is det.

out_of_time :-
    time_limit_error('no answer was found in time; raise time_limit(Seconds)', Error),
    throw(Error).

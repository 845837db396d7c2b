:- module(samples,
          [ mean/2,                     % +Numbers, -Mean
            deviation/2,                % +Numbers, -Deviation
            paired_t/4,                 % +Before, +After, -T, -P
            two_sided_p/3               % +T, +Freedom, -P
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/4]).
:- use_module(library(lists), [member/2, sum_list/2]).

/** <module> The statistics of the paper's section 4.1 */

%!  mean(+Numbers:list(number), -Mean:float) is det.

mean(Numbers, Mean) :-
    sum_list(Numbers, Sum),
    length(Numbers, Count),
    Mean is Sum / float(Count).

%!  deviation(+Numbers:list(number), -Deviation:float) is det.
%
%   The standard deviation of a sample of two or more.

deviation(Numbers, Deviation) :-
    mean(Numbers, Mean),
    aggregate_all(sum((X - Mean) ** 2), member(X, Numbers), Squares),
    length(Numbers, Count),
    Deviation is sqrt(Squares / (Count - 1)).

%!  paired_t(+Before:list(number), +After:list(number), -T:float, -P:float) is det.
%
%   Student's paired test. T is positive if After is higher, and 0 if every pair is equal.

paired_t(Before, After, T, P) :-
    maplist(gain, Before, After, Gains),
    mean(Gains, Mean),
    deviation(Gains, Deviation),
    length(Gains, Count),
    T is Mean * sqrt(Count) / max(Deviation, epsilon),
    Freedom is Count - 1,
    two_sided_p(T, Freedom, P).

gain(Before, After, Gain) :-
    Gain is After - Before.

%!  two_sided_p(+T:number, +Freedom:positive_integer, -P:float) is det.
%
%   With t = sqrt(Freedom) tan(x), the density of x is proportional to cos(x)^(Freedom-1).

two_sided_p(T, Freedom, P) :-
    Angle is atan(abs(T) / sqrt(Freedom)),
    Power is Freedom - 1,
    cosine_integral(Power, Angle, Within),
    cosine_integral(Power, pi / 2, Whole),
    P is max(0.0, 1 - Within / Whole).

% Of cos(x)^Power from 0 to Angle, by parts.
cosine_integral(0, Angle, Integral) =>
    Integral is Angle.
cosine_integral(1, Angle, Integral) =>
    Integral is sin(Angle).
cosine_integral(Power, Angle, Integral) =>
    Lower is Power - 2,
    cosine_integral(Lower, Angle, Rest),
    Integral is (cos(Angle) ** (Power - 1) * sin(Angle) + (Power - 1) * Rest) / Power.

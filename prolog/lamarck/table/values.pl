:- module(lamarck_table_values,
          [ missing_mark/1,             % ?Mark
            value_among/2,              % ?Element, +List
            value_text/2,               % +Value, -Text
            value_measure/3             % +Value, -Kind, -Number
          ]).
:- encoding(utf8).

/** <module> What one value means

The value of an example is read here as c/table/ reads the only cell of a column in a
comma-separated file. That logic stands twice because save_rules/2 copies these clauses
into a program that runs without the pack. For the same reason they call only each other and
built-ins, and have names that a user's program is unlikely to have.
*/

%!  missing_mark(?Mark:atom) is nondet.
%
%   Mark stands for a missing value. Those with a hash or a colon are the errors of spreadsheets.

missing_mark(?).
missing_mark('').
missing_mark('NA').
missing_mark('N/A').
missing_mark('n/a').
missing_mark('<NA>').
missing_mark('NaN').
missing_mark(nan).
missing_mark('NaT').
missing_mark('NULL').
missing_mark(null).
missing_mark('#N/A').
missing_mark('#DIV/0!').
missing_mark('#VALUE!').
missing_mark('#REF!').
missing_mark('#NAME?').
missing_mark('#NUM!').
missing_mark('#NULL!').
missing_mark('#SPILL!').
missing_mark('#CALC!').
missing_mark('#ERROR!').
missing_mark('Err:502').
missing_mark('#NV').
missing_mark('#WERT!').
missing_mark('#BEZUG!').
missing_mark('#ZAHL!').
missing_mark('#VALEUR!').
missing_mark('#NOM?').
missing_mark('#NOMBRE!').
missing_mark('#N/D').
missing_mark('#¡DIV/0!').
missing_mark('#¡VALOR!').
missing_mark('#¡REF!').
missing_mark('#¡NUM!').

%!  value_text(+Value:atomic, -Text:atom) is det.
%
%   Text has no blanks around it.

value_text(Value, Text) :-
    atom_string(Value, String),
    split_string(String, "", " \t\n\r\u00A0", [Bare]),
    atom_string(Text, Bare).

%!  value_measure(+Value, -Kind:atom, -Number:number) is semidet.
%
%   Kind is numeric, date or time. Number is then the value, the seconds since 1970 began
%   in UTC, or the seconds since midnight. Fails for a word. Kind is `ambiguous` for a text that
%   has two readings.

value_measure(Value, Kind, Number) :-
    (   number(Value)
    ->  Kind-Number = numeric-Value
    ;   compound(Value)
    ->  value_instant(Value, Kind, Number)
    ;   atomic(Value),
        value_text(Value, Text),
        atom_codes(Text, Codes),
        (   findall(Each, value_amount(Text, Each), Numbers),
            Numbers \== []
        ->  Found = numeric
        ;   phrase(value_time(Minutes, Seconds), Codes)
        ->  Found = time,
            Sum is 60*Minutes + Seconds,
            Numbers = [Sum]
        ;   findall(Each, phrase(value_moment(Each), Codes), Numbers),
            Found = date
        ),
        sort(Numbers, [Number|Others]),
        ( Others == [] -> Kind = Found ; Kind = ambiguous )
    ).

%!  value_instant(+Term:compound, -Kind:atom, -Seconds:number) is semidet.

value_instant(date(Year, Month, Day), date, Seconds) :-
    integer(Year),
    integer(Month),
    integer(Day),
    abs(Year) + abs(Month) + abs(Day) < 100000,
    date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Seconds),
    stamp_date_time(Seconds, date(Year, Month, Day, _, _, _, _, _, _), 'UTC').
value_instant(date(Year, Month, Day, Hour, Minute, Second, West, _, _), date, Seconds) :-
    value_instant(date(Year, Month, Day), date, Midnight),
    value_instant(time(Hour, Minute, 0), time, Since),
    number(Second),
    integer(West),
    Seconds is Midnight + Since + West + Second.
value_instant(time(Hour, Minute, Second), time, Seconds) :-
    integer(Hour),
    integer(Minute),
    number(Second),
    Seconds is 3600*Hour + 60*Minute + Second.

%!  value_amount(+Text:atom, -Number:float) is nondet.
%
%   A comma is decimal where a point cannot be, and may be in euros.

value_amount(Text, Number) :-
    (   atom_concat(+, Unsigned, Text)
    ->  Outer = 1
    ;   value_sign(Text, Outer, Unsigned)
    ),
    (   value_unit(Unit, Spelling, Gap),
        atom_concat(Spelling, Rest, Unsigned),
        value_beside_unit(Rest, Gap, Inner)
    ->  true
    ;   value_unit(Unit, Spelling, Gap),
        atom_concat(Rest, Spelling, Unsigned),
        value_beside_unit(Rest, Gap, Inner)
    ->  true
    ;   Unit-Inner = none-Unsigned
    ),
    (   Unit \== none,
        Outer =:= 1
    ->  value_sign(Inner, Sign, Digits)
    ;   Sign-Digits = Outer-Inner
    ),
    atom_codes(Digits, Codes),
    (   Codes == []
    ->  Sign =:= -1,
        \+ memberchk(Unit, [none, percent]),
        Size = 0
    ;   Unit \== euro,
        phrase(value_unsigned(0'., 0',, Size), Codes)
    ->  true
    ;   (   phrase(value_unsigned(0'., 0',, Size), Codes)
        ;   phrase(value_unsigned(0',, 0'., Size), Codes)
        )
    ),
    Number is Sign * Size + 0.0.

%!  value_sign(+Text:atom, -Sign:integer, -Rest:atom) is det.

value_sign(Text, Sign, Rest) :-
    (   (   atom_concat('(', Opened, Text)
        ->  atom_concat(Inner, ')', Opened)
        ;   (   atom_concat(-, Inner, Text)
            ;   atom_concat('\u2212', Inner, Text)
            ;   atom_concat(Inner, -, Text)
            )
        )
    ->  Sign = -1,
        value_text(Inner, Rest)
    ;   Sign-Rest = 1-Text
    ).

%!  value_beside_unit(+Rest:atom, +Gap:atom, -Bare:atom) is semidet.

value_beside_unit(Rest, Gap, Bare) :-
    value_text(Rest, Bare),
    ( Gap == needed -> Bare \== Rest ; true ).

%!  value_unit(?Unit:atom, ?Spelling:atom, ?Gap:atom) is nondet.
%
%   Gap tells whether a blank is `needed` between the spelling and the number.

value_unit(Unit, Spelling, Gap) :-
    (   Unit-Gap-Spellings = percent-optional-['%']
    ;   Unit-Gap-Spellings = euro-optional-['€', '\u0080']
    ;   Unit-Gap-Spellings = euro-needed-['EUR']
    ;   Unit-Gap-Spellings = money-optional-[ 'US$', 'R$', 'CA$', 'A$', 'C$', $, '£', '¥', '￥',
                                              '₹', '₩', '₪', '₱', '₺', '₽' ]
    ;   Unit-Gap-Spellings = money-needed-[ 'USD', 'GBP', 'JPY', 'CNY', 'INR', 'BRL', 'AUD', 'CAD',
                                            'CHF', kr, 'zł' ]
    ),
    value_among(Spelling, Spellings).

%!  value_among(?Element, +List:list) is nondet.
%
%   As member/2, which would load a library.

value_among(Element, [First|Rest]) :-
    (   Element = First
    ;   value_among(Element, Rest)
    ).

%!  value_unsigned(+Decimal:code, +Thousands:code, -Number:float)// is semidet.

value_unsigned(Decimal, Thousands, Number) -->
    value_digits(First),
    (   { First = [Lead|More], Lead \== 0'0, \+ More = [_, _, _|_] },
        value_groups(Thousands, Groups)
    ->  []
    ;   { Groups = '' }
    ),
    ( [Decimal] -> value_digits(Fraction) ; { Fraction = [] } ),
    { First-Fraction \== []-[] },
    (   ( "e" ; "E" )
    ->  ( "-" -> { Sign = (-) } ; "+" -> { Sign = (+) } ; { Sign = (+) } ),
        value_digits([Digit|Digits])
    ;   { Sign-[Digit|Digits] = (+)-`0` }
    ),
    { format(codes(Codes), '0~s~w.~s0e~w~s', [First, Groups, Fraction, Sign, [Digit|Digits]]),
      catch(number_codes(Number, Codes), error(syntax_error(_), _), fail)
    }.

%!  value_groups(+Thousands:code, -Digits:atom)// is semidet.
%
%   The last group has three digits. Those before may have two, as in India.

value_groups(Thousands, Digits) -->
    [Mark],
    { memberchk(Mark, [Thousands|` '\u00A0\u202F\u2019`]) },
    value_digits(Group),
    (   value_groups(Thousands, Later)
    ->  { ( Group = [_, _] -> true ; Group = [_, _, _] ) }
    ;   { Group = [_, _, _], Later = '' }
    ),
    { format(atom(Digits), '~s~w', [Group, Later]) }.

%!  value_digits(-Digits:codes)// is det.

value_digits(Digits) -->
    (   [Digit],
        { between(0'0, 0'9, Digit) }
    ->  { Digits = [Digit|Rest] },
        value_digits(Rest)
    ;   { Digits = [] }
    ).

%!  value_field(-Number:integer, ?Digits:integer)// is semidet.

value_field(Number, Digits) -->
    value_digits(Codes),
    { length(Codes, Digits),
      between(1, 4, Digits),
      number_codes(Number, Codes)
    }.

%!  value_name(+Names:list(atom), -Number:integer)// is semidet.
%
%   A name may be cut short, down to three letters.

value_name(Names, Number) -->
    value_letters([A, B, C|Rest]),
    { atom_codes(Typed, [A, B, C|Rest]),
      downcase_atom(Typed, Start),
      Row =.. [names|Names],
      arg(Number, Row, Name),
      sub_atom(Name, 0, _, _, Start)
    },
    !.

%!  value_letters(-Letters:codes)// is det.

value_letters(Letters) -->
    (   [Letter],
        { Lower is Letter \/ 0x20, between(0'a, 0'z, Lower) }
    ->  { Letters = [Letter|Rest] },
        value_letters(Rest)
    ;   { Letters = [] }
    ).

%!  value_blanks// is semidet.

value_blanks -->
    [Blank],
    { memberchk(Blank, ` \u00A0\u202F`) },
    value_any_blanks.

%!  value_any_blanks// is det.

value_any_blanks -->
    ( value_blanks -> [] ; [] ).

%!  value_gap(-Mark:code)// is semidet.

value_gap(Mark) -->
    (   [Mark],
        { memberchk(Mark, `-/.,`) }
    ->  value_any_blanks
    ;   value_blanks,
        { Mark = 32 }
    ).

%!  value_date_field(-Field:pair)// is semidet.
%
%   Field is Number-Digits. The name of a month has no digits.

value_date_field(Number-Digits) -->
    (   value_field(Number, Digits)
    ->  []
    ;   value_name([ january, february, march, april, may, june, july, august, september, october,
                     november, december ], Number),
        { Digits = 0 }
    ).

%!  value_day(+Year:pair, +Month:pair, +Day:pair, -Seconds:float) is semidet.

value_day(Written-YearDigits, Month-MonthDigits, Day-DayDigits, Seconds) :-
    MonthDigits =< 2,
    between(1, 2, DayDigits),
    (   YearDigits =:= 4
    ->  Year = Written
    ;   YearDigits =:= 2,
        Year is 1969 + (Written - 69) mod 100
    ),
    value_instant(date(Year, Month, Day), date, Seconds).

%!  value_date(-Seconds:float)// is nondet.

value_date(Seconds) -->
    (   value_name([monday, tuesday, wednesday, thursday, friday, saturday, sunday], _)
    ->  ( value_gap(_) -> [] ; [] )
    ;   []
    ),
    value_date_field(A),
    value_gap(Gap),
    value_date_field(B),
    (   \+ [_]
    ->  {   A-B = (_-0)-(_-4)
        ->  value_day(B, A, 1-1, Seconds)
        ;   A-B = (_-4)-(_-2),
            Gap == 0'-,
            value_day(A, B, 1-1, Seconds)
        }
    ;   value_gap(Next),
        value_field(Number, Digits),
        { value_ordered_day(A, Gap, B, Next, Number-Digits, Seconds) }
    ).

%!  value_ordered_day(+A:pair, +Gap:code, +B:pair, +Next:code, +C:pair, -Seconds:float) is nondet.

value_ordered_day(A, Gap, B, Next, C, Seconds) :-
    (   A = _-0
    ->  value_day(C, A, B, Seconds)
    ;   B = _-0
    ->  ( A = _-4 -> value_day(A, B, C, Seconds) ; value_day(C, B, A, Seconds) )
    ;   Gap == Next,
        memberchk(Gap, `-/.`),
        \+ ( Gap == 0'., \+ A = _-4, \+ C = _-4, memberchk(_-1, [A, B]) ),
        (   ( value_day(C, B, A, Seconds) ; value_day(C, A, B, Seconds) )
        *-> true
        ;   value_day(A, B, C, Seconds)
        )
    ).

%!  value_time(-Minutes:integer, -Seconds:number)// is semidet.

value_time(Minutes, Seconds) -->
    value_field(Written, _),
    ":",
    value_sixtieths(Minute),
    (   ":"
    ->  value_sixtieths(Whole),
        (   "."
        ->  value_digits(Fraction),
            { format(codes(Codes), '~d.~s0', [Whole, Fraction]), number_codes(Seconds, Codes) }
        ;   { Seconds = Whole }
        )
    ;   { Seconds = 0 }
    ),
    value_any_blanks,
    (   ( ( "AM" ; "am" ), { Half = 0 } ; ( "PM" ; "pm" ), { Half = 12 } )
    ->  { Written =< 12, Hour is Written mod 12 + Half },
        value_any_blanks
    ;   { Hour = Written }
    ),
    { Minutes is 60*Hour + Minute }.

%!  value_sixtieths(-Number:integer)// is semidet.

value_sixtieths(Number) -->
    value_field(Number, 2),
    { Number < 60 }.

%!  value_zone(-East:integer)// is semidet.
%
%   In minutes.

value_zone(East) -->
    ( ( "Z" ; "UTC" ; "GMT" ) -> [] ; [] ),
    (   ( "+", { Sign = 1 } ; "-", { Sign = -1 } )
    ->  (   value_field(Both, 4)
        ->  { divmod(Both, 100, Hours, Minutes) }
        ;   value_field(Hours, 2),
            ( ":" -> value_sixtieths(Minutes) ; { Minutes = 0 } )
        ),
        { East is Sign * (60*Hours + Minutes) }
    ;   { East = 0 }
    ).

%!  value_moment(-Seconds:float)// is nondet.

value_moment(Seconds) -->
    value_date(Midnight),
    (   ( ( "T" ; "," ), value_any_blanks ; value_blanks )
    ->  value_time(Minutes, Second),
        { Minutes =< 24*60 },
        value_zone(East),
        { Seconds is Midnight + 60*(Minutes - East) + Second }
    ;   { Seconds = Midnight }
    ).

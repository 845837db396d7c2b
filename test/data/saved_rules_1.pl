:- encoding(utf8).

%!  classify(+Example, -Class) is semidet.
%
%   Example is a dict, or a list of Column=Value. The first rule that
%   matches decides. A condition is false when its value is missing.

% Right for 300 of 308 training rows.
classify(Example, Class) :-
    example_meets(Example, arrears=yes),
    !,
    Class=refuse.
% Right for 299 of 307 training rows.
classify(Example, Class) :-
    example_meets(Example, income=<2002),
    example_meets(Example, months>30),
    !,
    Class=refuse.
% Right for 209 of 215 training rows.
classify(Example, Class) :-
    example_meets(Example, amount>10000),
    example_meets(Example, purpose=business),
    !,
    Class=review.
% Right for 1121 of 1170 training rows.
classify(_, Class) :-
    !,
    Class=grant.

example_meets(A, B) :-
    B=..[C, D, E],
    (   example_value(A, D, F)
    ->  true
    ;   C==(=),
        E\== ?,
        E\=='',
        example_entry(A, D, F),
        atomic(F)
    ),
    (   (   C==(=)
        ;   C==(\=)
        )
    ->  value_meets(C, F, E)
    ;   value_number(F, G)
    ->  call(C, G, E)
    ;   format(atom(H), 'in column ~q', [D]),
        throw(error(type_error(number, F), context(_, H)))
    ).

example_value(A, B, C) :-
    example_entry(A, B, C),
    nonvar(C),
    \+ ( float(C),
         float_class(C, nan)
       ),
    \+ ( atom(C),
         missing_mark(C)
       ),
    \+ ( string(C),
         atom_string(D, C),
         missing_mark(D)
       ).

example_entry(A, B, C) :-
    column_key(B, D),
    (   is_dict(A)
    ->  \+ string(D),
        get_dict(D, A, C)
    ;   memberchk(D=C, A)
    ->  true
    ;   memberchk(D-C, A)
    ),
    !.

column_key(A, A) :-
    atom(A).
column_key(A, B) :-
    atom_string(A, C),
    atom_string(D, C),
    (   B=C
    ;   D\==A,
        B=D
    ;   atom_number(D, B),
        integer(B),
        abs(B)<1<<53,
        atom_string(B, E),
        E==C
    ).

value_meets(=, A, B) :-
    (   number(A),
        number(B)
    ->  A=:=B
    ;   atom_string(A, C),
        atom_string(B, D),
        C==D
    ).
value_meets(\=, A, B) :-
    \+ value_meets(=, A, B).

value_number(A, B) :-
    (   number(A)
    ->  B=A
    ;   atomic(A),
        atom_string(C, A),
        atom_number(C, B)
    ).

missing_mark(?).
missing_mark('').
missing_mark('NA').
missing_mark('N/A').
missing_mark('n/a').
missing_mark('#N/A').
missing_mark('NaN').
missing_mark(nan).
missing_mark('NULL').
missing_mark(null).

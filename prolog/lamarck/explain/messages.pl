:- module(lamarck_explain_messages, []).
:- use_module(wording).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3]).

/** <module> What is said around a derivation */

:- multifile prolog:message//1.

prolog:message(lamarck(why(Remark))) -->
    remark(Remark).

%!  remark(+Remark)// is det.

remark(consistent) -->
    [ 'There is no contradiction.' ].
remark(complement_holds(Literal, Complement)) -->
    { maplist(literal_text, [Literal, Complement], Texts) },
    [ '"~s" does not hold, but "~s" does:'-Texts ].
remark(undefined(Literal)) -->
    { literal_text(Literal, Text) },
    [ '"~s" is undefined: neither it nor its default negation holds.'-[Text], nl,
      'It rests on a loop through not, or on a revisable that was revised to undefined.'
    ].
remark(in_case(Case)) -->
    [ 'In case ~d:'-[Case] ].
remark(folded(Support)) -->
    [ 'The options depth(N) and nodes(N) unfold the rest. In all it rests on' ],
    support(Support).

%!  support(+Support:list)// is det.

support([]) -->
    !,
    [ ' no revisable.' ].
support(Support) -->
    { length(Support, Count),
      Listed is min(Count, 8),
      length(First, Listed),
      append(First, Others, Support),
      maplist(literal_text, First, Texts),
      atomic_list_concat(Texts, ', ', Text),
      Left is Count - Listed
    },
    (   { Others == [] }
    ->  [ nl, '  ~w.'-[Text] ]
    ;   [ nl, '  ~w and ~D more.'-[Text, Left] ]
    ).

:- module(lamarck_drawing,
          [ draw_literal/4              % +Module, +Literal, +File, +Options
          ]).
:- use_module('../runtime/options').
:- use_module('../runtime/picture').
:- use_module(question).
:- use_module(why).
:- use_module(wording).

/** <module> Drawing a derivation

A picture can join what a printed tree has to repeat: each literal is one node, with an
arrow to each literal that it helps to derive.
*/

lamarck_options:accepts(draw_derivation/3,
                        [observe, cases, revision, revise_to, tolerate, depth = 16, nodes = 80]).

%!  draw_literal(+Module:atom, +Literal, +File:text, +Options:list) is semidet.
%
%   As draw_derivation/3.

draw_literal(Module, Given, File, Options) :-
    checked_options(draw_derivation/3, Options, Settings),
    checked_literal(Given, draw_derivation/3, Literal),
    explanation_or_excuse(Module, Literal, Settings, explanation(Case, Tree, _)),
    (   Case == only
    ->  Caption = ""
    ;   format(string(Caption), 'Case ~d', [Case])
    ),
    phrase(statements(Tree, _, _), Statements),
    Font = (fontname = 'Helvetica'),
    render_graph(File,
                 [ graph([label = Caption, labelloc = t, ordering = out, ranksep = 0.4, Font]),
                   node([shape = box, style = 'rounded,filled', fontsize = 11, Font]),
                   edge([dir = back, color = gray35, arrowsize = 0.7, fontsize = 9, Font])
                 | Statements
                 ]).

%!  statements(+Tree, ?Parent, -Id)// is det.
%
%   An observable that has rules can be both an input and a derived literal.

statements(more(Count), Parent, more(Parent)) -->
    { more_text(Count, Text) },
    [ node(more(Parent), [label = Text, shape = plaintext, style = solid]) ].
statements(because(Term, Reason, Trees), _, Id) -->
    { variant_sha1(Term, Key),
      (   Trees == [],
          memberchk(Reason, [revised, unrevised, observed, unobserved, chosen])
      ->  Id = input(Key)
      ;   Id = Key
      ),
      premise_roles(Reason, Trees, Premises)
    },
    node(Id, Term, Reason),
    premises(Premises, Id).

%!  node(+Id, +Term, +Reason)// is det.

node(_, _, Reason) -->
    { memberchk(Reason, [shared, unfounded]) },
    !.
node(Id, Term, Reason) -->
    { literal_text(Term, Text),
      reason_text(Reason, Note),
      format(string(Label), '~s~n~s', [Text, Note]),
      look(Term, Reason, Look)
    },
    [ node(Id, [label = Label|Look]) ].

%!  premises(+Premises:list(pair), +Parent)// is det.

premises([], _) -->
    [].
premises([Role-Tree|Premises], Parent) -->
    statements(Tree, Parent, Id),
    {   Role == ""
    ->  Look = []
    ;   string_concat(" ", Role, Label),
        Look = [label = Label, style = dashed]
    },
    [ edge(Parent, Id, Look) ],
    premises(Premises, Parent).

%!  look(+Term, +Reason, -Attributes:list) is det.

look(Term, Reason, Attributes) :-
    (   reason_look(Reason, Known)
    ->  Attributes = Known
    ;   \+ \+ memberchk(Term, [false, false(_), (false :- _), ic(_), clash(_)])
    ->  Attributes = [fillcolor = '#f6c1bd']
    ;   Attributes = [fillcolor = white]
    ).

%!  reason_look(+Reason, -Attributes:list) is semidet.

reason_look(revised,    [fillcolor = '#ffc966']).
reason_look(unrevised,  [fillcolor = '#fff2c2']).
reason_look(chosen,     [fillcolor = '#dcf0d2']).
reason_look(observed,   [fillcolor = '#bfdcf5']).
reason_look(unobserved, [fillcolor = '#e8f2fb']).
reason_look(folded,     [fillcolor = gray93, style = 'rounded,filled,dashed']).

% Four colours, and different ones at the ends of each edge.

revisable(colour(Node, Colour)) :- node(Node), between(1, 4, Colour).

false :- node(Node), not colour(Node, _).
false :- edge(A, B), between(1, 4, Colour), colour(A, Colour), colour(B, Colour).

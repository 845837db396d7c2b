% The cheapest links that join every customer to node 0: a Steiner tree.

revisable(laid(A, B), Price) :- link(A, B, Price).

served(0).
served(B) :- link(A, B, _), laid(A, B), served(A).
served(A) :- link(A, B, _), laid(A, B), served(B).

false :- customer(Node), not served(Node).

% As repair.pl, but that the customers are observed, and so can arrive one by one.

revisable(laid(A, B), Price) :- link(A, B, Price).
observable(wants(Node)) :- customer(Node).

served(0).
served(B) :- link(A, B, _), laid(A, B), served(A).
served(A) :- link(A, B, _), laid(A, B), served(B).

false :- customer(Node), wants(Node), not served(Node).

% A chain of rules as deep as depth/1 says, with one way to break it in each thousand.

revisable(broken(Link)) :- depth(Depth), Last is Depth // 1000, between(0, Last, N), Link is N * 1000.

live(0) :- not broken(0).
live(N) :- N > 0, Below is N - 1, live(Below), ( N mod 1000 > 0 ; not broken(N) ).

false :- depth(Depth), live(Depth).

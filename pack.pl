name(lamarck).
title('Belief revision, diagnosis and rule induction by Lamarckian genetic search').
version('0.2.0').
pack_version(2).
keywords([diagnosis, 'belief revision', abduction, 'well-founded semantics', 'genetic algorithm',
          'rule induction']).
author('The lamarck maintainers', '').
requires(prolog >= '9.0.4').

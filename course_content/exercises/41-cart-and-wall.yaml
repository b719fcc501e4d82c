id: cart-and-wall
title: The kernel of a cart
level: practice
lesson: kernel
explorer_shows: nothing
variables:
  L: between(8, 20)
  u: between(1, 4, 0.5)
  x: between(1, 6)
  fastest: sqrt(2 * u * (L - x))
  v: ceil(fastest * between(1.2, 1.6, 0.1))
  root: sqrt(v ** 2 - 2 * u * (L - x))
  gentle: floor(fastest * 0.7)
  near: L - 0.5
  rush: ceil(sqrt(u)) + 1
question: |
  A cart at position $x$ with velocity $v$ can accelerate either way, by at most $b = << u >>$. It fails on touching the
  wall, at $x \ge L = << L >>$. A state is now a pair $(x, v)$, and time is continuous, but “viable” means what it did.

  ![A cart that rolls towards a wall](images/cart.svg)

  Braking at the rate $b$ from the speed $v$ takes a time $v/b$. After a time $t$ of it, the cart has covered
  $vt - bt^2/2$.
parts:
  - type: number
    ask: At $x = << x >>$, what is the supremum of the viable velocities?
    answer: fastest
    mistakes:
      - name: half-forgotten
        answer: sqrt(u * (L - x))
        feedback: The cart slows as it brakes, so it covers only half of $v \cdot v/b$.
        credit: 0.5
      - name: distance-from-the-origin
        answer: sqrt(2 * u * L)
        feedback: The room for braking is what is left between the cart and the wall.
        credit: 0.25
  - type: number
    ask: The state $(<< x >>, << v >>)$ is doomed. What is its time to failure $t_f$?
    answer: (v - root) / u
    mistakes:
      - name: coasting
        answer: (L - x) / v
        feedback: That is the time if the cart coasts. $t_f$ is the *longest* that failure can be put off.
      - name: later-root
        answer: (v + root) / u
        feedback: That root is when the cart would come *back* through the wall. Take the earlier one.
        credit: 0.5
  - type: choice
    several: true
    ask: Which of these states $(x, v)$ are viable?
    options:
      - text: $(<< x >>, << gentle >>)$
        correct: x + gentle ** 2 / (2 * u) < L
        why: It can stop at << x + gentle ** 2 / (2 * u) >>.
      - text: $(<< near >>, -<< v >>)$
        correct: true
        why: It is close to the wall, and fast, but it is moving away.
      - text: $(<< near >>, << rush >>)$
        correct: near + rush ** 2 / (2 * u) < L
        why: It has not failed yet, but it would need until << near + rush ** 2 / (2 * u) >> to stop.
        misconception: unfailed-taken-as-viable
      - text: $(<< L >>, 0)$
        why: It is at rest, but it touches the wall, so it has failed.
        misconception: failure-state-taken-as-viable
hints:
  - If any way of acting avoids the wall, then full braking does.
  - Full braking stops the cart after a distance $v^2/(2b)$.
  - For $t_f$, brake fully, and solve $vt - bt^2/2 = L - x$ for $t$.
solution: |
  Full braking covers $v^2/(2b)$, so the kernel holds the states with $x < L$ and either $v \le 0$ or
  $x + v^2/(2b) < L$. At $x = << x >>$ that gives

  $$
  v < \sqrt{2 \cdot << u >> \cdot << L - x >>} = << fastest >>.
  $$

  At $v = << v >>$, braking puts the wall off for longest. The earlier root of $<< v >>\,t - << "" if u == 2 else u / 2 >>\,t^2 = << L - x >>$ is

  $$
  t_f = \frac{<< v >> - \sqrt{<< root ** 2 >>}}{<< u >>} = << (v - root) / u >>.
  $$

  The kernel's edge is a parabola, and not the wall. How near is too near depends on the speed.

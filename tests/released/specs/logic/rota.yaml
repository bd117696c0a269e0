title: Rota
about: >
  Give each person at most one shift a day, so that every shift has the staff that it needs. Nobody
  works while on leave, too many days running, or two shifts with too short a rest between them.
  The busiest person works as few shifts as can be.

parameters:
  staff: [Ada, Ben, Cleo, Dov, Eve]
  days: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
  needed: {type: map of int, default: {early: 1, late: 1, night: 1}, about: people on each shift}
  leave: {type: map of list, default: {Ada: [Sat, Sun], Cleo: [Wed], Eve: [Mon, Tue]}}
  too_close:
    type: list of list
    about: a shift, and one that may not follow it the next day
    default: [[night, early], [night, late], [late, early]]
  running: {default: 3, min: 1, about: the most working days in a row}

define:
  load(p): count(shift[p, d] != off for d in days)

needs:
  leave is for the staff, on the rota's days:
    for: p in leave
    require: p in staff and len(leave[p] - days) == 0
  too_close pairs two shifts: all(len(pair) == 2 and len(pair - needed) == 0 for pair in too_close)

variables:
  shift:
    over: p in staff, d in days
    domain: (s for s in needed) + [off]

constraints:
  a shift has its staff:
    for: d in days, s in needed
    require: count(shift[p, d] == s for p in staff) == needed[s]
  nobody works while on leave:
    for: p in leave, d in leave[p]
    require: shift[p, d] == off
  there is time to rest:
    for: p in staff, today, tomorrow in consecutive(days), a, b in too_close
    require: shift[p, today] == a implies shift[p, tomorrow] != b
  nobody works too many days running:
    for: p in staff, i in 1..len(days) - running
    require: off in shift[p][days[i..i + running]]
  somebody works at least the average:   # follows from the others, and proves the best at once
    require: max(load(p) for p in staff) * len(staff) >= sum(needed[s] for s in needed) * len(days)

minimize: max(load(p) for p in staff)

show:
  rota: shift
  shifts worked: ([p, load(p)] for p in staff)

expect:
  - best: 5

"""The five grades of difficulty. They go by a board's odds: random play wins one game in so many."""

GRADES = (1, 2, 3, 4, 5)
LEAST_ODDS = {1: 1, 2: 300, 3: 5_000, 4: 50_000, 5: 2_000_000}
_LONGEST_LESSON = 8  # jumps


def grade_of(odds: float, jumps: int) -> int:
    grade = max(grade for grade in GRADES if odds >= LEAST_ODDS[grade])
    if grade == 1 and jumps > _LONGEST_LESSON:  # a newcomer must be able to see to the end
        return 2
    return grade

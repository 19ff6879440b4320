"""The coach for Five Crowns."""

from companion.practice.coaching.coach import Coach
from companion.practice.coaching.five_crowns import lessons, moments, words

COACH = Coach(news=words.news, lessons=lessons.lessons, hint=words.hint, moments=moments.moments)

"""The coach for Trio."""

from companion.practice.coaching.coach import Coach
from companion.practice.coaching.trio import lessons, moments, words

COACH = Coach(news=words.news, lessons=lessons.lessons, hint=words.hint, moments=moments.moments)

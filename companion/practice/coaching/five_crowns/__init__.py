"""The coach for Five Crowns."""

from companion.practice.coaching.coach import Coach
from companion.practice.coaching.five_crowns import critic, lessons, words

COACH = Coach(news=words.news, lessons=lessons.lessons, hint=words.hint, critic=critic.CRITIC)

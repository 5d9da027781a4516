from openskill.models import PlackettLuce

from domain.ratings.skill import Skill, after_game


def test_a_newcomer_is_rated_a_thousand():
    assert Skill().rating == 1000


def test_the_constants_are_the_librarys_defaults():
    by_place = [Skill(20.0, 3.0, 9, 2), Skill(), Skill(31.0, 1.5, 40, 30)]
    model = PlackettLuce()
    teams = model.rate([[model.rating(each.mu, each.sigma)] for each in by_place], ranks=[1, 2, 3])
    assert after_game(by_place) == [
        Skill(new.mu, new.sigma, games, wins)
        for [new], games, wins in zip(teams, (10, 1, 41), (3, 0, 30), strict=True)
    ]

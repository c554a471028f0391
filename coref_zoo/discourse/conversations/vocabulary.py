"""The words by which a speaker's name is told from a heading, and talk from exposition.

Russian nouns need no lists, since its dictionary knows which of them are people.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What documents put before a colon, however often and whatever follows.
HEADINGS = _words(
    """note notes nb ps pps p.s warning caution danger important attention notice tip tips hint
    remark reminder example examples exercise solution problem issue issues error errors info debug
    trace warn fatal critical todo fixme bug fix fixed feature update updated edit edited correction
    disclaimer spoiler summary abstract overview background context introduction conclusion result
    results method methods goal goals objective purpose aim reason cause effect impact status
    priority severity subject re fw fwd cc bcc date sent time location place venue title topic
    agenda attendees participants present absent apologies action actions decision decisions source
    sources reference references see link links url http https image photo figure fig table chart
    caption credit chapter section part act scene step steps stage phase day week month year item
    option options case rule lesson task level version page name address phone tel fax email e-mail
    website age price cost total type category tags keywords description definition meaning usage
    syntax input output returns default value id key pros cons pro con verdict rating review comment
    comments ingredients directions instructions serves yield breaking exclusive opinion analysis
    watch video live related myth fact claim tldr tl dr translation original quote before after
    expected actual given then monday tuesday wednesday thursday friday saturday sunday january
    february march july september october november december today yesterday tomorrow morning
    afternoon evening night first second third finally next plan idea thought thoughts bonus yes no
    ok okay well oh ah hi hello hey thanks please sorry sure right true false good bad webvtt важно
    итого например кстати срочно дано ps p.s upd апд зы да нет ну telephone mobile автор редактор"""
)

# They stand for a person, though they are no names.
ROLES = _words(
    """q a question answer me you interviewer interviewee respondent moderator host guest speaker
    narrator chair chairman chairwoman user assistant human ai bot agent customer client caller
    operator support doctor patient nurse therapist teacher student judge witness court reporter
    manager man woman boy girl mom mum dad mother father в о вопрос ответ я вы ты бот поддержка
    техподдержка саппорт ведущий ведущая"""
)

# Common nouns that head the entries of reviews, diaries, reports and forms.
THINGS = _words(
    """battery screen display camera sound audio design size weight fit color colour style taste
    smell texture flavor flavour food drinks service staff room rooms bed bathroom breakfast lunch
    dinner dessert snack coffee wine menu view noise wifi parking pool delivery shipping build
    material speed power memory storage keyboard software hardware app apps network server database
    cache code tests test docs budget money sales marketing finance legal product project team work
    job career school home house family friends health sleep diet mood weather travel sport sports
    music books book film movie movies games game story plot characters graphics gameplay writing
    ending setting theme genre hobbies skills experience history risk risks scope timeline deadline
    owner progress blockers blocker done doing wins strengths weaknesses likes dislikes upside
    downside advice feedback request response reply challenge approach outcome takeaway truth
    reality news story point points thing things engine interior comfort safety overall general
    other misc extra plus minus prep cook sauce dough filling topping salt sugar flour butter eggs
    milk water oil symptoms diagnosis language country city company account order model brand data
    author editor publisher performance appearance evidence audience maintenance insurance
    distance"""
)

# The words of a name that have no capital.
PARTICLES = _words("van von de der den del della di da du la le bin ibn al el фон де ван аль оглы")

# No name holds one.
FUNCTION_WORDS = _words(
    """the an this that these those there here in on at of for with from to by as and but or if when
    while is are was were be been has have had does did can could would should what how why where
    who not about said says say asked asks wrote writes replied added until till around dear"""
)

# A turn that opens with one is spoken to somebody.
OPENERS = _words(
    """hi hello hey thanks thank thx yes yeah yep yup no nope ok okay oh ah ugh wow well sure sorry
    please great cool lol right morning bye agreed let привет здравствуйте здравствуй добрый доброе
    спасибо да нет ага угу ок окей ладно хорошо отлично ну ой ох конечно пожалуйста извините пока
    давай давайте понял поняла"""
)

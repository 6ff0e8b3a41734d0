"""`{% piece a b %}…{% endpiece %}` is skipped when the browser has it, as drawn from the same `a` and `b`.

Name all that the block shows. It is one element, with an id and `data-digest="{{ digest }}"`.
"""

from django import template
from django.template.base import FilterExpression, Node, NodeList, Parser, Token

from armybuilder.lists.page.pieces import digest_of, stub

register = template.Library()


class PieceNode(Node):
    def __init__(self, tag: str, shown: list[FilterExpression], nodelist: NodeList) -> None:
        self.tag, self.shown, self.nodelist = tag, shown, nodelist

    def render(self, context: template.Context) -> str:
        page = context["b"]
        digest = digest_of(self.tag, page.version.revision_id, [each.resolve(context) for each in self.shown])
        if digest in page.pieces.held:
            return stub(digest)
        with context.push(digest=digest):
            return self.nodelist.render(context)


@register.tag
def piece(parser: Parser, token: Token) -> PieceNode:
    shown = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    nodelist = parser.parse(("endpiece",))
    parser.delete_first_token()
    return PieceNode(token.contents, shown, nodelist)

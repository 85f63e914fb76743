import Markup
import Testing

@Test(arguments: [
    ("<style>p{color:red}</style><p>Low <mark>tide</mark></p><figure><img src=x></figure>", "Low tide"),
    ("<html><head><meta charset=utf-8><title>x</title></head><body><p>Ebb</p></body></html>", "Ebb"),
    ("<style>a{}</style><section>Ebb</section><section>Flow</section>", "Ebb\nFlow"),
    ("<p>Ebb<script>if (a<b) go('<i>')</script></p>", "Ebb"), ("<article><p>Cut sh", "Cut sh"),
    ("At <time>noon</time>, sea<wbr>weed", "At noon, seaweed"),
    ("<p>The <script> tag, List<Object> and Set<Link></p>", "The <script> tag, List<Object> and Set<Link>"),
])
func standardElementsAreMarkupUnlessOnlyMentioned(html: String, text: String) { #expect(html.paragraphsOfHTML == text) }

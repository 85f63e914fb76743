/// The articles, pronouns, prepositions and helping verbs that a question is wrapped in. They say little about what
/// is sought, however rare a `why` or an `I` may be in the books.
package enum FunctionWords {
    private static let lists: [(language: String, words: String)] = [
        (
            "en",
            """
            a about after again also am an and another any anyone anything are as at be because been before being
            between both but by can could did do does doing during each either for from had has have having he her
            here him his how however i if in into is it its itself just may me might more most much must my no nor not
            of on only onto or other our over shall she should since so some someone something such than that the their
            them then there these they this those through to too upon us very via was we were what when where whether
            which while who whom whose why will with within would you your
            """
        ),
        (
            "de",
            """
            aber als am an auch auf aus bei bin bis da damit dann das dass dem den der des die dies diese dieser du durch
            ein eine einem einen einer eines er es fur hat haben ich ihr im in ist kann konnen man mein meine mich mir
            mit muss nach nicht noch oder sein sich sie sind soll um und von vor wann warum was welche welcher wenn wer
            werden wie wir wird wo zu zum zur
            """
        ),
        (
            "fr",
            """
            a au aux avec ce ces cet cette comment dans de des du elle en est et etre faut il ils je la le les leur ma
            mais me mes mon ne nous on ou par pas peut peux pour pourquoi puis quand que quel quelle quels qui quoi sa
            sans se ses si son sont sur un une vous y
            """
        ),
        (
            "es",
            """
            a al como con cual cuando de del donde el ella en entre es esta este hay la las le lo los mas me mi no o
            para pero por porque puede puedo que quien se ser si sin sobre son su sus un una y yo
            """
        ),
        (
            "it",
            """
            a ai al alla che chi come con cosa da dal dei del della delle di dove e ed gli i il in io la le lo ma mi mio
            nel nella non o per perche posso puo quale quando se si sono su sul un una uno
            """
        ),
        (
            "pt",
            """
            a ao as com como da das de do dos e ele em esta este eu meu na nao nas no nos o onde os ou para pode por
            porque posso qual quando que quem sao se sem ser seu sobre sua um uma
            """
        ),
        (
            "nl",
            """
            aan als bij dan dat de deze die dit door een en er heeft het hoe ik in is je kan met mijn moet naar niet of
            om ook op te uit van voor waar waarom wanneer wat welke wie wordt zijn
            """
        ),
        (
            "sv",
            """
            ar att av de den det du en ett for fran har hur i inte jag kan man med min nar och om pa sig ska som till
            vad var varfor vem vi vilken
            """
        ),
        (
            "ru",
            """
            а без бы был быть в во вы где да для до его если есть же за зачем и из или их к как какои когда кто ли мне
            можно мои мы на не но о об он она они от по почему при с со так такое то у чем что чтобы это я
            """
        ),
    ]

    /// Those among the folded words of a query.
    /// - Parameter usual: The language that it is taken to be in, unless it has two or more such words of another.
    package static func among(_ words: [String], usually usual: String) -> Set<String> {
        let typed: [[UInt8]] = Set(words).map { Array($0.utf8) }
        let found: [(isUsual: Bool, words: Set<String>)] = lists.map { language, list in
            var held: Set<String> = []
            list.forEachLine { line in
                for word in line.split(separator: 0x20) where typed.contains(where: { $0.elementsEqual(word) }) {
                    held.insert(String(decoding: word, as: UTF8.self))
                }
            }
            return (language == usual, held)
        }
        let own = found.first(where: \.isUsual)?.words ?? []
        let most = found.map(\.words).max { $0.count < $1.count } ?? []
        return most.count > max(1, own.count) ? most : own
    }
}

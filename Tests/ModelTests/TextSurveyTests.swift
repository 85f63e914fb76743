import Model
import Testing

private func survey(_ pages: [String]) -> TextSurvey {
    var survey = TextSurvey(pageCount: pages.count)
    for (number, text) in zip(1..., pages) { survey.add(page: number, PageText(blocks: [.init(.paragraph, text)])) }
    return survey
}

@Test func pagesWithOnlyANumberOrAStampMakeAScan() {
    #expect(survey(["", "iv", "- 3 -", "Tides"]).pagesOfScan == [1, 2, 3])
    #expect(survey(["Tides"] + (2...4).map { "Copied at Saltmere Library, leaf \($0)" }).pagesOfScan == [2, 3, 4])
}

@Test func aFewBlankOrShortPagesDoNot() {
    let book = survey(["Tides", "", "Springs", "Neaps", String(repeating: "Slack water. ", count: 9)])
    #expect(book.pagesOfScan.isEmpty && book.pagesWorthRecognising == [1, 2, 3, 4])
}

@Test func aPagesOwnMarginsAreNoGain() {
    let own = PageText(stored: "~Tide Tables of the Northern Coast\n:Low water.\n~iii")
    #expect(!TextSurvey.isGain(PageText(stored: ":Tide Tables of the Northern Coast\n:Low water.\n:ili"), over: own))
    #expect(TextSurvey.isGain(PageText(stored: ":" + String(repeating: "Slack water. ", count: 9)), over: own))
}

@Test func aPageOfFiguresIsAGainButALonePageNumberIsNot() {
    let blank = PageText(stored: "")
    #expect(TextSurvey.isGain(PageText(stored: "+10432\t99120\n+20871\t33004"), over: blank))
    #expect(!TextSurvey.isGain(PageText(stored: ":214"), over: blank))
}

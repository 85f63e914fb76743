import Markup
import Support
import TestSupport
import Testing

@Suite struct XMLScannerTests {
    private func scan(_ text: String) throws(Failure) -> (elements: [XMLScanner.Element], fault: XMLFault?) {
        var elements: [XMLScanner.Element] = []
        let fault = try XMLScanner.scan(ArraySlice(text.utf8), name: "a.xml") { elements.append($0) }
        return (elements, fault)
    }

    private func texts(_ text: String) throws -> [String] {
        let (elements, fault) = try scan(text)
        #expect(fault == nil)
        return elements.map { String(decoding: $0.text, as: UTF8.self) }
    }

    private func refusal(_ text: String) -> Failure? {
        do {
            _ = try scan(text)
            return nil
        } catch {
            return error
        }
    }

    @Test func elementsComeAsTheyEndWithTheLineOnWhichTheyBegin() throws {
        let text = "\r\n\r<?xml version='1.0'?>\n<x:A>\n<!--\n--><B\nx:c='1'\n/><![CDATA[\n]]>\r\n<d>\n</d\n><e/></x:A>"
        let (elements, fault) = try scan(text)
        #expect(elements.map(\.path) == [["a", "b"], ["a", "d"], ["a", "e"], ["a"]] && fault == nil)
        #expect(elements.map(\.line) == [6, 10, 12, 4])
        #expect(elements.first?.attributes == ["x:c": "1"])
    }

    @Test func referencesAreDecodedOnce() throws {
        let escaped = "&amp;#38; &#38;amp; &lt;&#x1F3B5;&amp;\u{301}"
        let expected = "&#38; &amp; <🎵&\u{301}"
        #expect(try texts("<a>\(escaped)<![CDATA[<&amp;>]]></a>") == [expected + "<&amp;>"])
        #expect(try scan("<a b='\(escaped)'/>").elements.first?.attributes == ["b": expected])
    }

    @Test(arguments: ["UTF-16", "koi8-r", "nothing"])
    func theTextIsUTF8WhateverItDeclares(encoding: String) throws {
        #expect(try texts("<?xml version='1.0' encoding='\(encoding)'?><a>é夜</a>") == ["é夜"])
    }

    @Test(arguments: [("", ""), ("<![CDATA[", "]]>")])
    func aLongTextComesThroughWhole(opening: String, closing: String) throws {
        let text = String(repeating: "é夜😀 a\n", count: 60_000)
        #expect(try texts("<a>\(opening)\(text)\(closing)</a>") == [text])
    }

    @Test(arguments: [
        ("R & B</a>", XMLFault.Reason.invalidToken), ("?a&b=c</a>", .invalidToken), ("<c d=e/></a>", .invalidToken),
        ("<c></d></a>", .mismatchedTag), ("<c d='' d=''/></a>", .duplicateAttribute), ("&nbsp;</a>", .undefinedEntity),
        ("&#0;</a>", .invalidCharacter), ("<?xml version='1.0'?></a>", .misplacedDeclaration), ("<c>d", .cutShort),
        ("<c d='", .cutShort),
    ])
    func aFaultHasItsLineAndWhatCameBeforeIsKept(rest: String, reason: XMLFault.Reason) throws {
        let (elements, fault) = try scan("\n<a><b/>\n" + rest)
        #expect(elements.map(\.path) == [["a", "b"]])
        #expect(fault?.line == 3 && fault?.reason == reason, "\(String(describing: fault))")
    }

    @Test func thereIsExactlyOneRoot() throws {
        #expect(try scan("").fault?.reason == .noRoot)
        #expect(try scan("<a/><a/>").fault?.reason == .textAfterRoot)
    }

    @Test(arguments: ["[<!ENTITY b 'c'>]", "SYSTEM 'a.dtd'\n[<!ENTITY % b 'c'> %b;]", "[<!ATTLIST a b CDATA 'c'>]"])
    func declarationsAreRefusedWhereverTheyBegin(subset: String) {
        for padding in [0] + Array(3960...4010) {
            let prolog = "<!--\(String(repeating: " ", count: padding))--><!DOCTYPE a \(subset)>"
            #expect(refusal(prolog + "<a>&b;</a>")?.kind == .invalid)
        }
    }

    @Test(arguments: ["1", "1.1", "2.0"])
    func anyDeclaredVersionIsRead(version: String) throws {
        #expect(try scan("<?xml version='\(version)'\n?>\n<a/>").elements.map(\.line) == [3])
    }

    @Test func aDTDIsNeverOpened() throws {
        let scratch = try Scratch()
        let definitions = try scratch.write("a.dtd", "<!ENTITY b 'secret'>")
        #expect(try texts("<!DOCTYPE a SYSTEM '\(definitions.text)'><a>1&b;2</a>") == ["12"])
    }

    @Test func aTagHasAtMost256Attributes() {
        func tag(_ count: Int) -> String { "<a " + (0..<count).map { "b\($0)=''" }.joined(separator: " ") + "/>" }
        #expect(refusal("<r>\(tag(256))\(String(repeating: "<a/>", count: 5000))</r>") == nil)
        for count in [257, 300_000] { #expect(refusal(tag(count))?.reason.contains("256 attributes") == true) }
    }

    @Test func namespacesAreLimitedOnlyWhileTheyAreInForce() {
        let declarations = (0..<9000).map { "xmlns:n\($0)='urn:a'" }.joined(separator: " ")
        #expect(refusal("<a \(declarations)/>")?.reason.contains("256 namespaces") == true)
        #expect(refusal("<a>\(String(repeating: "<b xmlns='urn:b'/>", count: 9000))</a>") == nil)
    }

    @Test func thereAreAtMostTenThousandNames() {
        let tags = (0..<20_000).map { "<a\($0)/>" }.joined()
        #expect(refusal("<a>\(tags)</a>")?.reason.contains("10,000 different names") == true)
    }

    @Test(arguments: ["<a b='", "<a><!--", "<a><![CDATA[", "<a><?b "])
    func nothingGrowsPastTheLimitOfALine(start: String) {
        #expect(refusal(start + String(repeating: "c", count: 5 << 20))?.reason.contains("4 MB") == true)
    }

    @Test func aFailureOfTheCallerEndsTheScan() {
        var calls = 0
        let text = "<a>" + String(repeating: "<b/>", count: 10_000)
        #expect(throws: Failure.self) {
            try XMLScanner.scan(ArraySlice(text.utf8), name: "a.xml") { _ throws(Failure) in
                calls += 1
                throw Failure.cancelled
            }
        }
        #expect(calls == 1)
    }

    @Test func threadsParseSideBySide() async throws {
        try await withThrowingTaskGroup(of: Void.self) { group in
            for number in 0..<200 {
                group.addTask { () throws in
                    let text = "<a>" + String(repeating: "<b>\(number)</b>", count: 50)
                    #expect(try texts(text + "</a>") == Array(repeating: "\(number)", count: 50) + [""])
                    #expect(try scan(text + "</c>").fault?.reason == .mismatchedTag)
                }
            }
            try await group.waitForAll()
        }
    }
}

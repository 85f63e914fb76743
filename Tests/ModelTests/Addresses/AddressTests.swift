import Model
import Testing

@Test(arguments: ["file:///etc/passwd", "/music/a.mp3", "-o", "http://", "av://lavfi:sine"])
func whatIsNoNetworkStreamIsRefused(address: String) {
    #expect(!Address.isStream(address))
}

@Suite struct AddressTests {
    @Test func everyPartIsFound() throws {
        let address = try #require(Address("HTTPS://a%40b:p:w@d@Radio.Example:8000/Live%20A/b?c=/d@e#f"))
        #expect(address.scheme == "https" && address.host == "radio.example" && address.port == "8000")
        #expect(address.user == "a@b" && address.password == "p:w@d")
        #expect(address.path == "/Live%20A/b" && address.ending == "?c=/d@e#f")
    }

    @Test(
        arguments: [
            ("http://a.example", "a.example", nil), ("http://a.example:/", "a.example", nil),
            ("http://[::1]:80/", "::1", "80"), ("http://[::1]", "::1", nil), ("http://a.example?b:1", "a.example", nil),
            ("http://a.example\\live", "a.example", nil), ("http://BÜCHER.example/a b", "bücher.example", nil),
            ("http://a.example/\u{301}", "a.example", nil),
        ] as [(String, String, String?)])
    func theHostEndsWhereItShould(text: String, host: String, port: String?) {
        #expect(Address(text)?.host == host && Address(text)?.port == port)
    }

    @Test(arguments: [
        "", "a.example", "//a.example", "http:a", "1a://b", "é://b", "http://:80", "http://a b/", "http://u@",
    ])
    func withoutASchemeAndAHostItIsOnlyAReference(text: String) { #expect(Address(text) == nil) }

    @Test(arguments: [
        ("mqtt://ana:p@ss@a.example/b@c", "mqtt://ana:***@a.example/b@c"),
        ("http://key@a.example", "http://***@a.example"),
        ("http://é:\u{301}ü@a.example/é", "http://é:***@a.example/é"),
        ("http://a.example/b:c@d", "http://a.example/b:c@d"),
    ])
    func aPasswordIsHidden(text: String, shown: String) { #expect(Address.withoutPassword(text) == shown) }

    @Test(arguments: [
        ("HTTPS://A.example?b", true), ("http://a.example/", false), ("https://a.example:8443/", false),
        ("https://b.example/", false), ("https://u@a.example/", false), ("https://a.example\\@b.example/", false),
    ])
    func anOriginIsItsSchemeAndItsWholeAuthority(other: String, isSame: Bool) {
        #expect(Address(reference: "https://a.example/x").hasSameOrigin(as: Address(reference: other)) == isSame)
    }

    @Test(arguments: [
        ("c", "/a/c"), ("./c/", "/a/c/"), ("..", "/"), ("../../c", "/c"), ("/c/./d/../e", "/c/e"), ("?y", "/a/b?y"),
        ("é %41#x/../y", "/a/%C3%A9%20%41#x/../y"), ("...", "/a/..."),
    ])
    func aReferenceIsResolved(reference: String, expected: String) {
        let base = Address(reference: "https://u@A.example:1/a/b?q=/r")
        #expect(Address(reference: reference).resolved(against: base) == "https://u@A.example:1" + expected)
    }
}

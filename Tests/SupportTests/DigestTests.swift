import Support
import Testing

@Suite struct DigestTests {
    @Test func whatDigestWritesIsWellFormed() {
        #expect(Digest.of("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
        #expect(Digest.isWellFormed(Digest.of("abc")))
    }

    @Test(arguments: [("", 0), ("", 63), ("", 65), ("g", 63), ("A", 63), ("../", 61), ("\n", 63), ("ａ", 61)])
    func nothingElseIs(start: String, digits: Int) {
        #expect(!Digest.isWellFormed(start + String(repeating: "0", count: digits)))
    }
}

import Testing

@testable import Listening

private let addresses = ["first", "second"]

@Test func whatHasNeverSoundedGetsTwoRounds() {
    var attempts = Attempts()
    var tried: [String?] = []
    var pauses: [Double?] = []
    for _ in 0..<4 {
        tried.append(attempts.address(among: addresses))
        pauses.append(attempts.noteFailure(among: addresses.count))
    }
    #expect(tried == ["first", "second", "first", "second"])
    #expect(pauses == [0, 1, 0, nil])
}

@Test(arguments: [(60.0, "first"), (1.0, "second")])
func onlyASteadyStreamIsTriedAgainAtItsOwnAddress(seconds: Double, next: String) {
    var attempts = Attempts()
    attempts.noteSound()
    attempts.noteDrop(after: seconds, among: addresses.count)
    let pause = attempts.noteFailure(among: addresses.count)
    #expect(pause != nil && attempts.isReconnecting)
    #expect(attempts.address(among: addresses) == next)
}

import TestSupport
import Testing

@testable import Rooms

@Test(arguments: [-600.0, 0, 187.5])
func theOffsetIsFoundDespiteUnevenDelays(offset: Double) throws {
    var random = SeededGenerator(seed: 6)
    var estimate = ClockOffset()
    for trip in 0..<200 {
        // Most trips queue behind a track on their way back.
        let out = Double.random(in: 0.02...0.04, using: &random)
        let back = Double.random(in: 0.02...0.04, using: &random) + (trip % 5 == 0 ? 0 : 1.5)
        let sent = Double(trip) * 2
        estimate.add(sent: sent, answered: sent + out + offset, received: sent + out + back)
        #expect(abs(try #require(estimate.seconds) - offset) <= 0.011)
    }
    estimate.add(sent: 500, answered: 0, received: 499)
    #expect(abs(try #require(estimate.seconds) - offset) <= 0.011)
}

/// A player whose sound card runs at `rate`, and which loses `seekCost` seconds at every seek.
@Test(arguments: [(0.1, 1.0, 0.02), (-30, 1.002, 0.3), (5, 0.997, 0.9), (0, 1.005, 0.05)])
func aListenerConvergesAndThenStaysWithoutSeeking(start: Double, rate: Double, seekCost: Double) {
    var random = SeededGenerator(seed: 1)
    var control = DriftControl()
    var position = 100 + start
    var speed = 1.0
    var seeks = 0
    for step in 0..<3000 {
        let now = Double(step) * 0.2
        let measured = position + Double.random(in: -0.005...0.005, using: &random)
        if now > 15 { #expect(abs(position - 100 - now) < 0.05) }
        switch control.correction(position: measured, target: 100 + now, isRunning: true, now: now) {
        case .seek(let target):
            position = target - seekCost
            seeks += 1
        case .speed(let new): speed = new
        case nil: break
        }
        position += 0.2 * rate * speed
    }
    #expect(seeks <= 2)
}

@Test func aPausedListenerSeeksToTheVerySpot() {
    var control = DriftControl()
    #expect(control.correction(position: 10, target: 42, isRunning: false, now: 0) == .seek(to: 42))
    #expect(control.correction(position: 42.01, target: 42, isRunning: false, now: 1) == nil)
}

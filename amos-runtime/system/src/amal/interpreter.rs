//! Runs a compiled AMAL program, a frame at a time.

use super::compiler::Instruction;
use super::expression::{Expression, Operand, Register, Variable, truth};
use super::motion::{Glide, Replay};
use super::target::{Axis, Field, Target};
use super::{Common, Countdown, OWN_REGISTERS, Stage};
use crate::cost;
use crate::screens::{Screen, USER_SCREENS};

/// After this many jumps, the rest waits for the next frame.
const MAIN_JUMPS: u8 = 10;
const AUTOTEST_JUMPS: u8 = 20;
/// `Play` takes its speed and direction from these.
pub(super) const SPEED_REGISTER: usize = 0;
pub(super) const DIRECTION_REGISTER: usize = 1;

/// An AMAL program and how far it has come.
#[derive(Debug)]
pub(super) struct Task {
    code: Vec<Instruction>,
    state: State,
}

#[derive(Debug, Default)]
struct State {
    /// Where the main program goes on, unless it has ended or waits for the Autotest.
    next: Option<usize>,
    autotest: Option<usize>,
    /// It must finish before the main program goes on.
    motion: Option<Motion>,
    animation: Option<Animation>,
    registers: [i16; OWN_REGISTERS],
    /// The last value of each `For`, at the index of that instruction.
    limits: Vec<i16>,
}

#[derive(Debug)]
enum Motion {
    Move(Glide),
    Play(Replay),
}

#[derive(Clone, Copy, Debug)]
struct Animation {
    instruction: usize,
    step: usize,
    delay: Countdown,
    /// Zero is for ever.
    rounds: u16,
}

impl Task {
    pub(super) fn new(code: Vec<Instruction>) -> Self {
        let state = State { next: Some(0), limits: vec![0; code.len()], ..State::default() };
        Self { code, state }
    }

    pub(super) fn registers(&mut self) -> &mut [i16; OWN_REGISTERS] {
        &mut self.state.registers
    }

    pub(super) fn is_running(&self) -> bool {
        self.state.next.is_some()
    }

    pub(super) fn is_animating(&self) -> bool {
        self.state.animation.is_some()
    }

    pub(super) fn step(&mut self, stage: &mut Stage, common: &mut Common, target: Target) {
        let mut turn = Turn { stage, common, target, code: &self.code, state: &mut self.state };
        if let Some(start) = turn.state.autotest {
            turn.run(start, AUTOTEST_JUMPS);
        }
        if let Some(start) = turn.state.next
            && !turn.keep_moving()
            && let Some(interrupted) = turn.run(start, MAIN_JUMPS)
        {
            turn.state.next = Some(interrupted);
        }
        turn.state.animation = turn.state.animation.and_then(|playing| turn.animate(playing));
    }
}

/// One frame of one channel.
struct Turn<'a, 'b> {
    stage: &'a mut Stage<'b>,
    common: &'a mut Common,
    target: Target,
    code: &'a [Instruction],
    state: &'a mut State,
}

impl Turn<'_, '_> {
    /// Runs until an instruction gives way. If the `jumps` are used up first, tells where.
    fn run(&mut self, mut next: usize, mut jumps: u8) -> Option<usize> {
        loop {
            let here = next;
            next += 1;
            self.stage.amiga.spend(cost::AMAL_INSTRUCTION);
            match self.code.get(here).unwrap_or(&Instruction::End) {
                Instruction::Let(variable, value) => {
                    let value = self.evaluate(value);
                    self.assign(*variable, value);
                }
                Instruction::Move(arguments) => {
                    let [x, y, steps] = self.evaluate_all(arguments);
                    if self.begin(Motion::Move(Glide::new([x, y], steps))) {
                        break;
                    }
                }
                Instruction::Play(path) => {
                    let path = self.evaluate(path);
                    if self.play(path) {
                        break;
                    }
                }
                Instruction::Anim(rounds, _) => {
                    let rounds = self.evaluate(rounds) as u16;
                    self.state.animation =
                        Some(Animation { instruction: here, step: 0, delay: Countdown(1), rounds });
                }
                Instruction::For(counter, range) => {
                    [*self.register(*counter), self.state.limits[here]] = self.evaluate_all(range);
                }
                &Instruction::Next { counter, start } => {
                    let counter = self.register(counter);
                    *counter = counter.wrapping_add(1);
                    if *counter <= self.state.limits[start] {
                        next = start + 1;
                        break;
                    }
                }
                Instruction::If(condition) => next += usize::from(self.evaluate(condition) == 0),
                &Instruction::Jump(label) if jumps == 1 => return Some(label),
                &Instruction::Jump(label) => (next, jumps) = (label, jumps - 1),
                &Instruction::Direct(label) => {
                    (next, self.state.motion) = (label, None);
                    break;
                }
                &Instruction::Autotest { end } => (self.state.autotest, next) = (Some(next), end),
                Instruction::NoAutotest => self.state.autotest = None,
                Instruction::Exit => return None,
                Instruction::Pause => break,
                Instruction::Wait => {
                    self.state.next = None;
                    return None;
                }
                Instruction::End => {
                    (self.state.next, self.state.autotest) = (None, None);
                    return None;
                }
            }
        }
        self.state.next = Some(next);
        None
    }

    fn play(&mut self, path: i16) -> bool {
        let Some((replay, speed)) = Replay::open(self.stage, path) else {
            return false;
        };
        self.state.registers[SPEED_REGISTER] = speed;
        self.state.registers[DIRECTION_REGISTER] = 1;
        self.begin(Motion::Play(replay))
    }

    fn begin(&mut self, motion: Motion) -> bool {
        self.state.motion = Some(motion);
        self.keep_moving()
    }

    /// Takes the next step of a `Move` or `Play`, if there is one.
    fn keep_moving(&mut self) -> bool {
        let registers = &self.state.registers;
        let moved = match &mut self.state.motion {
            None => false,
            Some(Motion::Move(glide)) => glide.step(self.stage, self.target),
            Some(Motion::Play(replay)) => {
                let (speed, direction) = (registers[SPEED_REGISTER], registers[DIRECTION_REGISTER]);
                replay.step(self.stage, self.target, speed, direction)
            }
        };
        if !moved {
            self.state.motion = None;
        }
        moved
    }

    fn animate(&mut self, mut animation: Animation) -> Option<Animation> {
        let Instruction::Anim(_, steps) = &self.code[animation.instruction] else {
            return None;
        };
        if animation.delay.tick() {
            if animation.step == steps.len() {
                if animation.rounds == 1 {
                    return None;
                }
                (animation.step, animation.rounds) = (0, animation.rounds.saturating_sub(1));
            }
            let [image, delay] = &steps[animation.step];
            let image = self.evaluate(image);
            self.target.set(self.stage, Field::Image, image);
            animation.delay = Countdown(self.evaluate(delay));
            animation.step += 1;
        }
        Some(animation)
    }

    fn register(&mut self, register: Register) -> &mut i16 {
        match register {
            Register::Shared(index) => &mut self.common.registers[usize::from(index)],
            Register::Own(index) => &mut self.state.registers[usize::from(index)],
        }
    }

    fn assign(&mut self, variable: Variable, value: i16) {
        match variable {
            Variable::Field(field) => self.target.set(self.stage, field, value),
            Variable::Register(register) => *self.register(register) = value,
        }
    }

    fn evaluate(&mut self, expression: &Expression) -> i16 {
        let first = self.operand(&expression.first);
        let rest = expression.rest.iter();
        rest.fold(first, |left, (operator, right)| operator.apply(left, self.operand(right)))
    }

    fn evaluate_all<const N: usize>(&mut self, expressions: &[Expression; N]) -> [i16; N] {
        expressions.each_ref().map(|expression| self.evaluate(expression))
    }

    fn operand(&mut self, operand: &Operand) -> i16 {
        self.stage.amiga.spend(cost::AMAL_OPERAND);
        match operand {
            &Operand::Number(number) => number,
            &Operand::Variable(Variable::Field(field)) => self.target.get(self.stage, field),
            &Operand::Variable(Variable::Register(register)) => *self.register(register),
            Operand::Moving => truth(self.state.motion.is_some()),
            &Operand::Mouse(axis) => self.stage.input.mouse.position()[axis as usize] as i16,
            &Operand::MouseKey(button) => truth(self.stage.input.mouse.buttons().contains(button)),
            &Operand::Joystick(port) => self.stage.input.joystick(port).bits().into(),
            Operand::ToScreen(axis, arguments) => self.convert(*axis, arguments, Screen::to_screen),
            Operand::ToHardware(axis, arguments) => {
                self.convert(*axis, arguments, Screen::to_hardware)
            }
            Operand::Collision(mover, arguments) => {
                let [number, first, last] = self.evaluate_all(arguments).map(|n| n as u16);
                // The test needs the blitter, which an interrupt cannot have.
                let by_hand = !self.common.is_synchronised;
                truth(by_hand && self.stage.test_collisions(*mover, number, *mover, first..=last))
            }
            Operand::Collided(arguments) => {
                let [number] = self.evaluate_all(arguments);
                self.stage.collisions.report(number.into()) as i16
            }
            Operand::Random(arguments) => {
                let [mask] = self.evaluate_all(arguments);
                self.common.random() & mask
            }
            Operand::Volume(arguments) => {
                let [voice] = self.evaluate_all(arguments);
                let meters = self.common.vu_meters;
                meters.map_or(0, |meters| meters.take(self.stage.amiga, voice as usize)).into()
            }
        }
    }

    /// Converts a coordinate for a screen. A screen that is not open gives -1.
    fn convert(
        &mut self,
        axis: Axis,
        arguments: &[Expression; 2],
        conversion: fn(&Screen, i32, i32) -> (i32, i32),
    ) -> i16 {
        let [screen, at] = self.evaluate_all(arguments);
        self.stage.screens.screen(screen as usize % USER_SCREENS).map_or(-1, |screen| {
            <[i32; 2]>::from(conversion(screen, at.into(), at.into()))[axis as usize] as i16
        })
    }
}
